#pragma once

// Boost.Geometry's answers, in floating point. Lengths are in units of 2^-12, as a Fixed is.

#include <vector>

#include "odeon/games/arcade/geometry/fixed.h"
#include "odeon/games/arcade/geometry/shape.h"

namespace odeon::arcade::oracle {

// Above the rounding of the largest lengths, and below any gap between tiny shapes.
inline constexpr double kNoise = 1e-6;

struct Real {
  double x = 0;
  double y = 0;
};

bool Overlap(const Shape& a, const Shape& b);

// The moves of `a` after which it overlaps `b`: the convex hull of the differences of their
// corners, grown by their radii. With a motion, `a` is all that it covers on its way.
class Obstacle {
 public:
  Obstacle(const Shape& a, const Shape& b, Vec motion = {});

  // The distance between the shapes after the move, or minus the depth of their overlap.
  double Gap(Real move = {}) const;
  // The same between their shadows on a direction.
  double GapAlong(Direction direction, Real move) const;

 private:
  std::vector<Real> hull_;
  double radius_;
};

}  // namespace odeon::arcade::oracle
