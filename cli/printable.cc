#include "odeon/cli/printable.h"

#include <fmt/core.h>

#include <array>
#include <bit>
#include <cstdint>

namespace odeon::cli {
namespace {

bool IsShown(uint32_t code) {
  const auto within = [code](uint32_t first, uint32_t last) {
    return code >= first && code <= last;
  };
  const bool is_control = code < 0x20 || within(0x7f, 0x9f);
  const bool reorders = within(0x2028, 0x202e) || within(0x2066, 0x2069);
  return !is_control && !reorders && !within(0xd800, 0xdfff) && code <= 0x10ffff;
}

// The bytes of the first character, or 0 if it is malformed or not to be shown.
size_t ShownBytes(std::string_view text) {
  constexpr std::array<uint32_t, 5> kLeastCodeOfSize = {0, 0, 0x80, 0x800, 0x10000};
  const auto lead = static_cast<uint8_t>(text[0]);
  const auto size = static_cast<size_t>(std::countl_one(lead));
  if (size == 0) return IsShown(lead) ? 1 : 0;
  if (size == 1 || size > 4 || size > text.size()) return 0;
  uint32_t code = lead & (0x7fU >> size);
  for (const char next : text.substr(1, size - 1)) {
    if (std::countl_one(static_cast<uint8_t>(next)) != 1) return 0;
    code = code << 6U | (static_cast<uint8_t>(next) & 0x3fU);
  }
  return code >= kLeastCodeOfSize[size] && IsShown(code) ? size : 0;
}

std::string Escape(std::string_view text, bool keep_lines) {
  std::string shown;
  shown.reserve(text.size());
  while (!text.empty()) {
    size_t size = keep_lines && text[0] == '\n' ? 1 : ShownBytes(text);
    if (size == 0) {
      shown += fmt::format("\\x{:02x}", static_cast<uint8_t>(text[0]));
      size = 1;
    } else {
      shown += text.substr(0, size);
    }
    text.remove_prefix(size);
  }
  return shown;
}

}  // namespace

std::string Printable(std::string_view text) { return Escape(text, /*keep_lines=*/true); }

std::string PrintableLine(std::string_view text) { return Escape(text, /*keep_lines=*/false); }

std::string Shortened(std::string_view text, size_t bytes) {
  if (text.size() <= bytes) return std::string(text);
  size_t end = bytes - 3;
  while (end > 0 && std::countl_one(static_cast<uint8_t>(text[end])) == 1) --end;
  return std::string(text.substr(0, end)) + "...";
}

}  // namespace odeon::cli
