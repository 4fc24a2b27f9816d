#pragma once

#include "odeon/worlds/random.h"
#include "odeon/worlds/world.h"

namespace odeon {

struct MazeOptions {
  static constexpr int kLeastSide = 3;

  int width = 31;
  int height = 31;
  int loops = 0;  // The share of the walls between two rooms that are opened, in millionths.
};

// Passages one cell wide between rooms at the odd coordinates. Without loops, exactly one way joins
// any two cells. The objects "start" and "goal" stand in the first and last room. Throws WorldError
// for a size that it cannot have, and once it is cancelled.
WorldParts Maze(const MazeOptions& options, Random& random, const Cancelled& cancelled = {});

}  // namespace odeon
