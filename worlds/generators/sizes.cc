#include "odeon/worlds/generators/sizes.h"

#include <fmt/core.h>

#include <algorithm>

#include "odeon/worlds/world.h"

namespace odeon {

int64_t ShareOf(int64_t count, int share) {
  return (count * std::clamp(share, 0, kMillion) + kMillion / 2) / kMillion;
}

void CheckGridSize(int width, int height, int least_side, int layers) {
  if (std::min(width, height) < least_side) {
    throw WorldError(fmt::format("width and height must each be at least {}", least_side));
  }
  if (int64_t{width} * height > World::kMaxCells / layers) {
    throw WorldError(fmt::format("{} by {} is over the limit of {} cells", width, height,
                                 World::kMaxCells / layers));
  }
}

}  // namespace odeon
