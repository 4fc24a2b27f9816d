#pragma once

// Between matches as the SDK's users see them and as the wire carries them.

#include <absl/status/statusor.h>
#include <odeon/client.h>

#include <span>

#include "odeon/v1/game_runner.pb.h"

namespace odeon::sdk {

// It has no request id.
absl::StatusOr<v1::CreateMatchesRequest> RequestFor(const MatchOptions& matches,
                                                    std::span<const SeatPlan> seats);
// With one, the request is safe to repeat.
void GiveNewId(v1::CreateMatchesRequest& request);

// All that a seat learns of the result.
v1::Result ResultAsTold(const v1::Ended& told);
// Without its id, index and game.
MatchResult ResultOf(const v1::Result& result);

}  // namespace odeon::sdk
