#pragma once

#include <absl/status/statusor.h>

#include <vector>

#include "odeon/engine/game.h"
#include "odeon/log/v1/log.pb.h"
#include "odeon/v1/game_runner.pb.h"

namespace odeon::hosting {

// Plays a request's opening, and gives the answers that each of its matches is to begin with.
// InvalidArgument names the move that is at fault, and its place.
absl::StatusOr<std::vector<log::v1::Answer>> ReadOpening(const v1::CreateMatchesRequest& request,
                                                         const Game& game);

}  // namespace odeon::hosting
