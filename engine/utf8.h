#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace odeon {

struct Utf8Character {
  uint32_t code = 0;
  size_t bytes = 0;  // 0 if it is malformed.
};

// `text` is not empty.
inline Utf8Character FirstCharacter(std::string_view text) {
  const auto lead = static_cast<uint8_t>(text.front());
  const size_t bytes = std::countl_one(lead);
  if (bytes == 0) return {lead, 1};
  if (bytes == 1 || bytes > 4 || bytes > text.size()) return {};
  uint32_t code = lead & (0x7fU >> bytes);
  for (const char next : text.substr(1, bytes - 1)) {
    if (std::countl_one(static_cast<uint8_t>(next)) != 1) return {};
    code = code << 6U | (static_cast<uint8_t>(next) & 0x3fU);
  }
  constexpr std::array<uint32_t, 3> kLeastBySize = {0x80, 0x800, 0x10000};
  const bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
  if (code < kLeastBySize.at(bytes - 2) || code > 0x10ffff || is_surrogate) return {};
  return {code, bytes};
}

}  // namespace odeon
