#pragma once

#include <absl/status/statusor.h>

#include <string>
#include <string_view>

#include "odeon/games/chess/position.h"

namespace odeon::chess {

inline constexpr std::string_view kStartFen =
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

// The most that either of a FEN's counters can be.
inline constexpr int kMaxFenCount = 100'000;

// The two counters may be left out, and "startpos" stands for the start. For a text that is
// malformed, or a position that play cannot reach, InvalidArgument names the field.
absl::StatusOr<Position> ParseFen(std::string_view text);

// It names an en passant square only where the capture is legal.
std::string FenOf(const Position& position);

}  // namespace odeon::chess
