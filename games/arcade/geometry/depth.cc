#include "odeon/games/arcade/geometry/depth.h"

#include <cstdint>
#include <limits>

#include "odeon/games/arcade/geometry/axes.h"
#include "odeon/games/arcade/geometry/fixed.h"
#include "odeon/games/arcade/geometry/shape.h"
#include "odeon/games/arcade/geometry/wide.h"

namespace odeon::arcade::internal {
namespace {

// The move along `axis` that raises a product with it by `shortfall`, and then goes `radius` more.
Fixed Depth(Vec axis, int64_t shortfall, Fixed radius) {
  const Fixed depth = OverRoot(shortfall, 1, Dot(axis, axis)).up + radius;
  return depth > 0 && Slanted(axis) ? depth + 1 : depth;
}

// Whether no part of `shape` is further along `axis` than `corner`.
bool Outermost(const Shape& shape, Vec corner, Vec axis) {
  return Shadow(shape, axis).most == Dot(corner, axis);
}

}  // namespace

bool MoreOpposed(Vec axis, Vec other, Vec motion) {
  const Direction one = DirectionOf(axis);
  const Direction two = DirectionOf(other);
  return Dot({one.x - two.x, one.y - two.y}, motion) < 0;
}

Contact WayOut(const Shape& a, Vec motion, const Shape& b) {
  const Fixed radius = a.radius + b.radius;
  // A circle whose centre is nearest to a corner leaves straight away from it. From right on the
  // corner no way is shorter than another, so it leaves the way it came.
  for (int i = 0; radius > 0 && i < b.count; ++i) {
    const Vec offset = a.corners[0] - b.corners[i];
    const Vec away = offset == Vec{} ? Reversed(motion) : offset;
    if (away != Vec{} && Outermost(b, b.corners[i], away)) {
      return {.normal = DirectionOf(away), .depth = Depth(away, -Dot(offset, offset), radius)};
    }
  }

  Vec way;
  Fixed least = std::numeric_limits<Fixed>::max();
  const auto consider = [&](Vec axis, int64_t shortfall) {
    const Fixed depth = Depth(axis, shortfall, radius);
    if (depth < least || (depth == least && MoreOpposed(axis, way, motion))) {
      way = axis;
      least = depth;
    }
  };
  OnEveryAxis(a, b, [&](Vec axis, Span meeting) {
    if (meeting.most <= -meeting.least) consider(axis, meeting.most);
    if (meeting.most >= -meeting.least) consider(Reversed(axis), -meeting.least);
    return true;
  });
  return {.normal = DirectionOf(way), .depth = least};
}

}  // namespace odeon::arcade::internal
