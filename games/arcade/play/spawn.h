#pragma once

#include "odeon/games/arcade/play/play.h"

namespace odeon::arcade {

// Creates the objects of a kind that are there from the start.
void PlaceKind(Play& play, int kind);

// Creates what the component of `cast` asks for, at `origin`.
void Create(Play& play, const Spawn& spawn, const Cast& cast, Vec origin);

}  // namespace odeon::arcade
