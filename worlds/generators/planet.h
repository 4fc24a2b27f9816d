#pragma once

#include "odeon/worlds/random.h"
#include "odeon/worlds/world.h"

namespace odeon {

// Shares are in millionths.
struct PlanetOptions {
  static constexpr int kLayers = 2;
  static constexpr int kMaxHeight = 4095;

  int width = 128;
  int height = 64;
  int features = 5;        // About how many hills and basins lie along the longer side.
  int water = 350'000;     // Of the cells.
  int peaks = 40'000;      // Of the cells, as far as the water leaves any.
  int resources = 30'000;  // Of the floor.
};

// Terrain that wraps both ways. The lowest cells are kWater and the highest kWall. The layer
// "height" runs from 0 to kMaxHeight, and "resources" has 1 for grain, 2 for timber and 3 for ore,
// from the lowlands up. Throws WorldError for a size that it cannot have, and once it is cancelled.
WorldParts Planet(const PlanetOptions& options, Random& random, const Cancelled& cancelled = {});

}  // namespace odeon
