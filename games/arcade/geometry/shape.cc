#include "odeon/games/arcade/geometry/shape.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "odeon/games/arcade/geometry/axes.h"
#include "odeon/games/arcade/geometry/fixed.h"
#include "odeon/games/arcade/geometry/wide.h"

namespace odeon::arcade {
namespace internal {
namespace {

// Whether `point` is within `reach` of the corners of `shape` and all between them.
bool Near(Vec point, Fixed reach, const Shape& shape) {
  const auto [least, most] = CornerBounds(shape);
  const Vec gap =
      point - Vec{std::clamp(point.x, least.x, most.x), std::clamp(point.y, least.y, most.y)};
  if (Dot(gap, gap) > reach * reach) return false;
  if (Upright(shape)) return true;

  bool left = false;
  bool right = false;
  for (int i = 0; i < shape.count; ++i) {
    const Vec offset = point - shape.corners[i];
    if (Dot(offset, offset) <= reach * reach) return true;
    const Vec edge = Edge(shape, i);
    const int64_t side = Cross(edge, offset);
    const int64_t along = Dot(edge, offset);
    const int64_t square = Dot(edge, edge);
    if (0 < along && along < square && Squared(side) <= Squared(reach) * square) return true;
    left |= side < 0;
    right |= side > 0;
  }
  // A flat polygon has no inside: a point is on both sides of its edges, or on neither.
  return left != right;
}

}  // namespace
}  // namespace internal

Shape Shape::Of(Form form, Vec centre, Vec size, Fixed degrees) {
  const Vec half = {(std::abs(size.x) + 1) / 2, (std::abs(size.y) + 1) / 2};
  if (form == Form::kPoint) return {{centre}, 1, 0};
  if (form == Form::kCircle) return {{centre}, 1, half.x};

  // Rounding these two, and not each corner, keeps a box convex and its opposite sides parallel.
  Vec ahead = {half.x, 0};
  Vec aside = {0, half.y};
  if (degrees != 0) {
    const Direction heading = Heading(degrees);
    ahead = heading.Times(half.x);
    aside = internal::Turned(heading.Times(half.y));
  }
  const Vec front = centre + ahead;
  const Vec back = centre - ahead;
  if (form == Form::kTriangle) return {{back - aside, front, back + aside}, 3, 0};
  return {{back - aside, front - aside, front + aside, back + aside}, 4, 0};
}

bool Overlap(const Shape& a, const Shape& b) {
  if (a.count == 1) return internal::Near(a.corners[0], a.radius + b.radius, b);
  if (b.count == 1) return internal::Near(b.corners[0], b.radius, a);
  return internal::OnEveryAxis(
      a, b, [](Vec, internal::Span meeting) { return meeting.least <= 0 && 0 <= meeting.most; });
}

}  // namespace odeon::arcade
