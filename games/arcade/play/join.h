#pragma once

#include "odeon/games/arcade/play/play.h"

namespace odeon::arcade {

// Answers a scored rule. If it holds, `cast` gets the best answer's bindings and score.
bool Join(Play& play, const Activator& rule, Cast& cast);

}  // namespace odeon::arcade
