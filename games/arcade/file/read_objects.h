#pragma once

#include "odeon/games/arcade/file/scope.h"

namespace odeon::arcade {

// Reads "objects" into a game that has its world, counters and sounds. Returns what they declare.
Declarations ReadObjects(const Value& list, Blueprint& game);

}  // namespace odeon::arcade
