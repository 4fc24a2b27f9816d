#pragma once

#include "odeon/games/arcade/file/scope.h"

namespace odeon::arcade {

// Reads a component's "when" into it, and adds what the activators bind to the scope.
void ReadActivators(const Value& list, Scope& scope, Component& component);

}  // namespace odeon::arcade
