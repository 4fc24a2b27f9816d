#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

#include "odeon/games/arcade/geometry/fixed.h"

namespace odeon::arcade {

// All that follows is exact, or safe where it rounds, for centres, sizes and motions up to this,
// and for the difference of two such motions.
inline constexpr Fixed kMostLength = 32'768 * kOne;

// An upright box that includes its edges.
struct Bounds {
  Vec least;
  Vec most;

  bool Meets(const Bounds& other) const {
    return least.x <= other.most.x && other.least.x <= most.x && least.y <= other.most.y &&
           other.least.y <= most.y;
  }
  // All that it covers on its way.
  Bounds Swept(Vec motion) const {
    return {least + Vec{std::min<Fixed>(motion.x, 0), std::min<Fixed>(motion.y, 0)},
            most + Vec{std::max<Fixed>(motion.x, 0), std::max<Fixed>(motion.y, 0)}};
  }
};

enum class Form : uint8_t { kBox, kCircle, kTriangle, kPoint };

// A circle, which has one corner for its centre, or a convex polygon in either winding, which may
// be flat. A point is a circle of no radius. Shapes that touch overlap.
struct Shape {
  std::array<Vec, 4> corners;
  int count = 1;
  Fixed radius = 0;

  // A circle's diameter is size.x. A triangle fills the box of that size, and at the angle 0 points
  // to the right. Half of an odd size is rounded up, and a size's sign is ignored.
  static Shape Of(Form form, Vec centre, Vec size, Fixed degrees);

  Shape Moved(Vec by) const {
    return {{corners[0] + by, corners[1] + by, corners[2] + by, corners[3] + by}, count, radius};
  }
  Bounds bounds() const {
    Vec least = corners[0];
    Vec most = least;
    for (int i = 1; i < count; ++i) {
      least = {std::min(least.x, corners[i].x), std::min(least.y, corners[i].y)};
      most = {std::max(most.x, corners[i].x), std::max(most.y, corners[i].y)};
    }
    return {least - Vec{radius, radius}, most + Vec{radius, radius}};
  }
};

bool Overlap(const Shape& a, const Shape& b);

// How a shape meets another.
struct Contact {
  static constexpr int64_t kWholeWay = int64_t{1} << 30;

  // The part of the motion that comes before it, rounded down: the gap left is at most about 2^-12.
  int64_t time = 0;
  // Away from the other. For shapes that start apart it opposes the motion, or is square to it if
  // a circle only grazes. Of two ways out that are equally short, it is the more opposed.
  Direction normal;
  // For shapes that overlap from the start: the shortest move, along the normal, after which they
  // at most touch. Along an axis it is rounded up. On a slant it is 2^-12 more, unless it is 0, so
  // that normal.Times(depth) is enough though it rounds.
  Fixed depth = 0;
};

// The first contact of `a`, as it moves by `motion` without turning, with `b` at rest. For two that
// move, pass the difference of their motions. The time is 0 if they overlap from the start.
std::optional<Contact> Sweep(const Shape& a, Vec motion, const Shape& b);

}  // namespace odeon::arcade
