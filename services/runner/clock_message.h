#pragma once

// Between clocks as clients give them and as logs keep them.

#include <absl/status/statusor.h>

#include <string_view>

#include "odeon/engine/game.h"
#include "odeon/log/v1/log.pb.h"
#include "odeon/services/runner/instant.h"
#include "odeon/v1/match.pb.h"

namespace odeon::hosting {

inline constexpr std::chrono::hours kMaxWatchDelay(1);

// InvalidArgument, naming `field`, unless it is from 0 to `most`.
absl::StatusOr<Micros> ReadDuration(const google::protobuf::Duration& duration,
                                    std::string_view field, std::chrono::hours most);
google::protobuf::Duration DurationOf(uint64_t micros);

absl::StatusOr<log::v1::Clock> ReadClock(const v1::Clock& message, const Game& game);
// Adds each seat's own times, or none, to the match's clock.
absl::Status ReadSeatClocks(const google::protobuf::RepeatedPtrField<v1::Seat>& seats,
                            log::v1::Clock& clock);

// With the times that hold for `who`, which is a seat or another viewer.
void WriteClock(const log::v1::Clock& clock, int who, v1::Clock& message);
// Unless the seat has no times of its own.
void WriteSeatClock(const log::v1::Clock& clock, int seat, v1::Seat& message);

}  // namespace odeon::hosting
