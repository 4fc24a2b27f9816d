#include "odeon/sdk/cpp/text.h"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace odeon::sdk {
namespace {

// The bytes of the first character of `text`, or 0 if it is malformed.
size_t CharacterSize(std::string_view text) {
  const auto lead = static_cast<uint8_t>(text.front());
  const size_t size = std::countl_one(lead);
  if (size == 0) return 1;
  if (size == 1 || size > 4 || size > text.size()) return 0;
  uint32_t code = lead & (0x7fU >> size);
  for (const char byte : text.substr(1, size - 1)) {
    if (std::countl_one(static_cast<uint8_t>(byte)) != 1) return 0;
    code = (code << 6U) | (static_cast<uint8_t>(byte) & 0x3fU);
  }
  constexpr std::array<uint32_t, 3> kLeastOfSize = {0x80, 0x800, 0x10000};
  const bool surrogate = code >= 0xd800 && code <= 0xdfff;
  return code >= kLeastOfSize.at(size - 2) && code <= 0x10ffff && !surrogate ? size : 0;
}

}  // namespace

bool IsUtf8(std::string_view text) {
  while (!text.empty()) {
    const size_t size = CharacterSize(text);
    if (size == 0) return false;
    text.remove_prefix(size);
  }
  return true;
}

std::string OnOneLine(std::string text) {
  std::ranges::replace_if(text, [](char each) { return absl::ascii_iscntrl(each); }, ' ');
  return text;
}

}  // namespace odeon::sdk
