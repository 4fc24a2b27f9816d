#pragma once

#include "odeon/games/arcade/play/steer.h"

namespace odeon::arcade {

// The world's cell that holds a point, and a cell's centre.
Place CellOf(const Blueprint& game, Vec point);
Vec CentreOf(const Blueprint& game, Place cell);

// Takes an object that walks from `at` along the centres of the floor's cells, for one step of
// physics. Returns where it arrives, and turns it to face the way that it went.
Vec Walk(Stage& stage, Thing object, const Drive& drive, Vec at);

}  // namespace odeon::arcade
