#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace odeon {

// 48 bits of Unix milliseconds, the shard, and 72 bits that start at random and count up. Ids thus
// sort by time, which keeps an index compact, and tell which worker or node owns the match.
struct MatchId {
  std::array<uint8_t, 16> bytes{};

  // An id of `shard` above `previous`, which is that shard's last id or all zero. `noise` is
  // random.
  static MatchId After(const MatchId& previous, int64_t unix_ms, uint8_t shard, uint64_t noise);
  // Below every id of that millisecond, and above every earlier one.
  static MatchId Before(int64_t unix_ms);
  // 32 hexadecimal digits, in either case.
  static std::optional<MatchId> FromText(std::string_view text);

  // The id `count` places on in the same millisecond.
  MatchId Plus(uint32_t count) const;
  uint8_t shard() const { return bytes[6]; }
  int64_t unix_ms() const;
  std::string text() const;

  friend auto operator<=>(const MatchId&, const MatchId&) = default;

  template <class Hash>
  friend Hash AbslHashValue(Hash hash, const MatchId& id) {
    return Hash::combine_contiguous(std::move(hash), id.bytes.data(), id.bytes.size());
  }
};

}  // namespace odeon
