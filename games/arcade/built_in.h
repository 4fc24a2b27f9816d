#pragma once

#include <vector>

#include "odeon/engine/catalogue.h"

namespace odeon::arcade {

// Those of games/arcade/games, which the build puts into the program.
const std::vector<GameDefinition>& BuiltInGames();

}  // namespace odeon::arcade
