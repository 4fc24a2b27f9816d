#include "odeon/storage/match_id.h"

#include <algorithm>
#include <charconv>
#include <cstddef>

namespace odeon {
namespace {

constexpr size_t kTimeBytes = 6;
constexpr size_t kCounterStart = 7;

}  // namespace

MatchId MatchId::After(const MatchId& previous, int64_t unix_ms, uint8_t shard, uint64_t noise) {
  if (unix_ms <= previous.unix_ms() && previous != MatchId{}) return previous.Plus(1);
  MatchId id;
  for (size_t i = 0; i < kTimeBytes; ++i) {
    id.bytes[kTimeBytes - 1 - i] = static_cast<uint8_t>(unix_ms >> (8 * i));
  }
  id.bytes[kTimeBytes] = shard;
  // The counter's top byte stays zero, so counting up never carries into the shard.
  for (size_t i = 0; i < sizeof noise; ++i) {
    id.bytes[id.bytes.size() - 1 - i] = static_cast<uint8_t>(noise >> (8 * i));
  }
  return id;
}

MatchId MatchId::Before(int64_t unix_ms) {
  if (unix_ms <= 0) return {};
  MatchId id = After({}, unix_ms - 1, 0, 0);
  std::fill(id.bytes.begin() + kTimeBytes, id.bytes.end(), 0xff);
  return id;
}

std::optional<MatchId> MatchId::FromText(std::string_view text) {
  MatchId id;
  if (text.size() != 2 * id.bytes.size()) return std::nullopt;
  for (size_t i = 0; i < id.bytes.size(); ++i) {
    const char* const digits = &text[2 * i];
    if (std::from_chars(digits, digits + 2, id.bytes[i], 16).ptr != digits + 2) return std::nullopt;
  }
  return id;
}

MatchId MatchId::Plus(uint32_t count) const {
  MatchId id = *this;
  uint64_t carry = count;
  for (size_t i = bytes.size() - 1; carry != 0 && i >= kCounterStart; --i) {
    carry += id.bytes[i];
    id.bytes[i] = static_cast<uint8_t>(carry);
    carry >>= 8;
  }
  return id;
}

int64_t MatchId::unix_ms() const {
  int64_t time = 0;
  for (size_t i = 0; i < kTimeBytes; ++i) time = (time << 8) | bytes[i];
  return time;
}

std::string MatchId::text() const {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string text(2 * bytes.size(), '0');
  for (size_t i = 0; i < bytes.size(); ++i) {
    text[2 * i] = kDigits[bytes[i] >> 4];
    text[(2 * i) + 1] = kDigits[bytes[i] & 15];
  }
  return text;
}

}  // namespace odeon
