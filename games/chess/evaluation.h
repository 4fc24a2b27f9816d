#pragma once

#include "odeon/games/chess/position.h"

namespace odeon::chess {

// A rough guess at White's return, between -1 and 1.
double Evaluate(const Position& position);

}  // namespace odeon::chess
