#pragma once

#include <cstdint>

#include "odeon/worlds/random.h"

namespace odeon {

// Generators take shares in millionths.
inline constexpr int kMillion = 1'000'000;

// That share of `count`, to the nearest whole. A share outside 0 to 1 counts as the nearer end.
int64_t ShareOf(int64_t count, int share);

inline bool Happens(Random& random, int share) {
  return static_cast<int>(random.Below(kMillion)) < share;
}

// Throws WorldError for a side below `least_side`, or more cells than a world may hold.
void CheckGridSize(int width, int height, int least_side = 1, int layers = 1);

}  // namespace odeon
