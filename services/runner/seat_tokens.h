#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "odeon/storage/match_id.h"

namespace odeon::hosting {

struct SeatId {
  MatchId match;
  uint32_t seat = 0;
};

// A seat's token is the seat's id, signed with a key from the store's secret. So no token is kept,
// any worker can tell where one belongs, and a repeated request gets the same ones.
class SeatTokens {
 public:
  explicit SeatTokens(std::string_view secret);

  std::string Issue(const SeatId& seat) const;
  // Nothing unless it was issued with this secret.
  std::optional<SeatId> Check(std::string_view token) const;
  // Takes any text, and does not check it.
  static uint8_t ShardOf(std::string_view token);

 private:
  std::array<uint8_t, 16> key_{};
};

}  // namespace odeon::hosting
