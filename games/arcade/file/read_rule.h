#pragma once

#include "odeon/games/arcade/file/scope.h"

namespace odeon::arcade {

// Reads a scored rule and plans its join. Its variables are added to the scope.
void ReadRule(const Record& record, Scope& scope, Activator& rule);

}  // namespace odeon::arcade
