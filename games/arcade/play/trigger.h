#pragma once

#include "odeon/games/arcade/play/play.h"

namespace odeon::arcade {

// Adds a firing for each component that creates, destroys or modifies in this cycle. All are sensed
// before any acts, so each sees the same scene.
void SenseTriggers(Play& play);

// Performs the firings in their order, and then removes what they destroyed.
void Fire(Play& play);

}  // namespace odeon::arcade
