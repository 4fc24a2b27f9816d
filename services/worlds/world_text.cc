#include "odeon/services/worlds/world_text.h"

#include <algorithm>
#include <array>
#include <bit>

namespace odeon::hosting {
namespace {

// The bytes in the character that `text` starts with, or 0 if that is ill formed.
size_t CharacterSize(std::string_view text) {
  constexpr std::array<uint32_t, 5> kLeastBySize = {0, 0, 0x80, 0x800, 0x10000};
  const auto lead = static_cast<uint8_t>(text[0]);
  const size_t size = std::countl_one(lead);
  if (size == 0) return 1;
  if (size == 1 || size > 4 || size > text.size()) return 0;
  uint32_t code = lead & (0x7fU >> size);
  for (const char next : text.substr(1, size - 1)) {
    if (std::countl_one(static_cast<uint8_t>(next)) != 1) return 0;
    code = code << 6U | (static_cast<uint8_t>(next) & 0x3fU);
  }
  const bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
  return code >= kLeastBySize.at(size) && code <= 0x10ffff && !is_surrogate ? size : 0;
}

}  // namespace

std::string AsUtf8(std::string_view text) {
  std::string valid(text);
  for (size_t at = 0; at < text.size();) {
    const size_t size = CharacterSize(text.substr(at));
    if (size == 0) valid[at] = '?';
    at += std::max<size_t>(size, 1);
  }
  return valid;
}

absl::Status StatusOf(const std::exception& error) {
  // gRPC takes no long error.
  constexpr size_t kMostBytes = 1000;
  const std::string message = AsUtf8(std::string_view(error.what()).substr(0, kMostBytes));
  return dynamic_cast<const WorldError*>(&error) != nullptr ? absl::FailedPreconditionError(message)
                                                            : absl::InternalError(message);
}

}  // namespace odeon::hosting
