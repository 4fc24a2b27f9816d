#pragma once

#include "odeon/games/arcade/file/scope.h"

namespace odeon::arcade {

// By Component::Parameter.
inline constexpr std::array<const char*, Component::kParameters> kParameterNames = {
    "direction", "speed",  "acceleration", "drag", "max_speed",
    "amplitude", "period", "restitution",  "time", "cooldown"};

// Fills in a component whose type is set, and notes in the game what it changes and creates.
void ReadComponent(const Record& record, Scope scope, Component& component);

}  // namespace odeon::arcade
