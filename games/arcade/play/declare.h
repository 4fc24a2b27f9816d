#pragma once

#include "odeon/engine/game_builder.h"
#include "odeon/games/arcade/blueprint.h"

namespace odeon::arcade {

// Declares a game from a file to the engine, as one in C++ declares itself.
void Declare(const Blueprint& blueprint, GameBuilder& builder);

}  // namespace odeon::arcade
