#pragma once

#include <deque>
#include <vector>

#include "odeon/games/arcade/geometry/zones.h"
#include "odeon/games/arcade/play/stage.h"

namespace odeon::arcade {

inline int64_t SquaredDistance(Vec a, Vec b) {
  return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

// Finds objects by the distance between centres. Of those equally far it takes the first.
class Finder {
 public:
  static constexpr Fixed kAnyDistance = 5 * kOne * kMostSide;

  // Before each new stage.
  void Forget();
  // Nothing if none is that near.
  Thing Closest(Stage& stage, Kinds kinds, Vec from, Thing except, Fixed within = kAnyDistance);

 private:
  // The objects of some kinds, as they were at one revision.
  struct Index {
    Kinds kinds = 0;
    int64_t revision = -1;
    std::vector<Thing> things;
    std::vector<Bounds> places;
    Zones zones;
  };

  const Index& IndexOf(Stage& stage, Kinds kinds);

  std::deque<Index> indexes_;
  std::vector<int32_t> found_;
};

}  // namespace odeon::arcade
