#pragma once

#include "odeon/worlds/random.h"
#include "odeon/worlds/world.h"

namespace odeon {

struct ObstacleOptions {
  int width = 31;
  int height = 31;
  int share = 100'000;  // Of the cells, in millionths.
};

// Open ground, on which that share of the cells are walls. All the floor is connected by four-way
// steps, and one cell on the border always stays floor. Throws WorldError for a size that no world
// can have, and once it is cancelled.
WorldParts Obstacles(const ObstacleOptions& options, Random& random,
                     const Cancelled& cancelled = {});

}  // namespace odeon
