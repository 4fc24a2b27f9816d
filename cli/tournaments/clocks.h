#pragma once

// A tournament's clocks, from its file or from flags.

#include <chrono>

#include "odeon/cli/tournaments/section.h"
#include "odeon/v1/match.pb.h"

namespace odeon {
struct Clock;
}

namespace odeon::cli {

google::protobuf::Duration DurationOf(std::chrono::microseconds time);

// One that would let a seat think for ever gets the usual move time.
v1::Clock TournamentClock(const Clock& clock);

// Of the key "clock", which is text as in "10+0.1", or a table.
std::optional<v1::Clock> ReadClock(Section& file, const std::vector<std::string>& top_keys);
std::optional<v1::SeatClock> ReadSeatClock(Section& entrant);

}  // namespace odeon::cli
