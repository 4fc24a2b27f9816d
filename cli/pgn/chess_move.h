#pragma once

#include <absl/status/statusor.h>

#include <string>
#include <string_view>

#include "odeon/games/chess/position.h"

namespace odeon::cli {

// The legal move that a text means, in algebraic notation, short or long, or in UCI's. Marks for
// captures and checks are not held against it. An error says why there is none, or several.
absl::StatusOr<chess::Ply> ParseChessMove(const chess::Position& position, std::string_view text);

std::string UciOf(chess::Ply ply);

}  // namespace odeon::cli
