#include "odeon/cli/printable.h"

#include <fmt/core.h>

#include <bit>
#include <cstdint>

#include "odeon/engine/utf8.h"

namespace odeon::cli {
namespace {

bool IsShown(uint32_t code) {
  const auto within = [code](uint32_t first, uint32_t last) {
    return code >= first && code <= last;
  };
  const bool is_control = code < 0x20 || within(0x7f, 0x9f);
  const bool reorders = within(0x2028, 0x202e) || within(0x2066, 0x2069);
  return !is_control && !reorders;
}

// The bytes of the first character, or 0 if it is malformed or not to be shown.
size_t ShownBytes(std::string_view text) {
  const auto [code, bytes] = FirstCharacter(text);
  return IsShown(code) ? bytes : 0;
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
