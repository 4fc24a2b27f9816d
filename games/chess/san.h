#pragma once

#include <string>

#include "odeon/games/chess/position.h"

namespace odeon::chess {

// A legal move in the standard algebraic notation of PGN: "Nbd2", "exd8=Q+", "O-O-O#".
std::string SanOf(const Position& position, Ply ply);

}  // namespace odeon::chess
