#pragma once

#include <absl/status/statusor.h>

#include <string>
#include <string_view>

#include "odeon/cli/replay_source.h"

namespace odeon::cli {

// InvalidArgument unless the game is chess.
absl::Status CheckFitsPgn(std::string_view game);

// An ended match of chess as one game of a PGN file, with the empty line that follows it.
absl::StatusOr<std::string> PgnOf(const v1::Match& match, const ReplaySource& source);

}  // namespace odeon::cli
