#pragma once

#include <span>

#include "odeon/games/arcade/play/play.h"

namespace odeon::arcade {

// Whether a component is active, and with what bindings. Call it once in a cycle: it runs timers.
bool IsActive(Play& play, const Component& component, Cast& cast);

// After physics: senses those of a steady component's activators that it feels in the next cycle.
void SenseLate(Play& play, std::span<const Activator> activators, Cast& cast);

}  // namespace odeon::arcade
