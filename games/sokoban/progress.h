#pragma once

#include "odeon/games/sokoban/level.h"

namespace odeon::sokoban {

// How near a position looks to being solved: below 1, and 0 if a box can reach no goal.
double Progress(const World& level, const Pieces& pieces);

}  // namespace odeon::sokoban
