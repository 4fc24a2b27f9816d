#pragma once

#include "odeon/games/arcade/blueprint.h"

namespace odeon::arcade {

// Works out what follows from a game's objects as a whole: which properties need a place in the
// state, and which kind of each pair looks for the other.
void Plan(Blueprint& game);

}  // namespace odeon::arcade
