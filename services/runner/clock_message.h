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
void WriteClock(const log::v1::Clock& clock, v1::Clock& message);

}  // namespace odeon::hosting
