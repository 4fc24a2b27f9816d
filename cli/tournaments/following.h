#pragma once

#include <absl/status/status.h>

#include <chrono>

#include "odeon/cli/context.h"
#include "odeon/cli/tournaments/setup.h"

namespace odeon::cli {

// Shows a tournament's progress and runs its commands until it has finished, also across restarts
// of the server. However that ends, `latest` is the last that was heard, and no command runs on.
absl::Status FollowTournament(Context& context, const TournamentSetup& setup,
                              std::chrono::microseconds patience, v1::Tournament& latest);

}  // namespace odeon::cli
