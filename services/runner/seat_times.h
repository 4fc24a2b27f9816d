#pragma once

#include <cstdint>

#include "odeon/log/v1/log.pb.h"

namespace odeon::hosting {

// The times that hold for one seat. 0 is no limit.
struct SeatTimes {
  uint64_t move_micros = 0;
  uint64_t bank_micros = 0;
  uint64_t increment_micros = 0;
};

// `seat` may be any viewer.
inline bool HasOwnTimes(const log::v1::Clock& clock, int seat) {
  return seat < clock.seats_size() && seat >= 0 &&
         (clock.seats(seat).move_micros() != 0 || clock.seats(seat).bank_micros() != 0);
}

// Its own, or else the match's.
inline SeatTimes TimesOf(const log::v1::Clock& clock, int seat) {
  const auto of = [](const auto& times) {
    return SeatTimes{times.move_micros(), times.bank_micros(), times.increment_micros()};
  };
  return HasOwnTimes(clock, seat) ? of(clock.seats(seat)) : of(clock);
}

}  // namespace odeon::hosting
