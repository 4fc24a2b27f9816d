#pragma once

// Separating axes. Within kMostLength, corners and motions stay below 2^29 and their differences
// below 2^30, so a product of two vectors fits in 64 bits and its square in 128.

#include <algorithm>
#include <cstdint>

#include "odeon/games/arcade/geometry/fixed.h"
#include "odeon/games/arcade/geometry/shape.h"

namespace odeon::arcade::internal {

inline int64_t Dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y; }
inline int64_t Cross(Vec a, Vec b) { return a.x * b.y - a.y * b.x; }
inline Vec Reversed(Vec v) { return {-v.x, -v.y}; }
// By a right angle, clockwise.
inline Vec Turned(Vec v) { return {-v.y, v.x}; }
inline bool Slanted(Vec v) { return v.x != 0 && v.y != 0; }

// From a corner to the next.
inline Vec Edge(const Shape& shape, int corner) {
  return shape.corners[corner + 1 == shape.count ? 0 : corner + 1] - shape.corners[corner];
}

// Whether its corners are those of an upright box, as a lone corner is.
inline bool Upright(const Shape& shape) {
  if (shape.count != 4) return shape.count == 1;
  const auto& [a, b, c, d] = shape.corners;
  return (b == Vec{c.x, a.y} && d == Vec{a.x, c.y}) || (d == Vec{c.x, a.y} && b == Vec{a.x, c.y});
}

// The bounds without the radius.
inline Bounds CornerBounds(const Shape& shape) {
  return shape.count == 1 ? Bounds{shape.corners[0], shape.corners[0]} : shape.bounds();
}

// An interval of products with an axis.
struct Span {
  int64_t least;
  int64_t most;
};

// Of the corners alone.
inline Span Shadow(const Shape& shape, Vec axis) {
  const int64_t first = Dot(shape.corners[0], axis);
  Span span = {first, first};
  for (int i = 1; i < shape.count; ++i) {
    const int64_t along = Dot(shape.corners[i], axis);
    span = {std::min(span.least, along), std::max(span.most, along)};
  }
  return span;
}

// The moves of `a` along an axis after which its shadow meets that of `b`.
inline Span Meeting(Span a, Span b) { return {b.least - a.most, b.most - a.least}; }

// Whether `holds(axis, meeting)` for each axis that could separate the corners of `a` from those of
// `b`: x, y and the normals of slanted edges. x and y also part flat shapes that lie on one line,
// which no normal does.
template <typename Holds>
bool OnEveryAxis(const Shape& a, const Shape& b, Holds holds) {
  const auto [a_least, a_most] = CornerBounds(a);
  const auto [b_least, b_most] = CornerBounds(b);
  if (!holds(Vec{1, 0}, Meeting({a_least.x, a_most.x}, {b_least.x, b_most.x})) ||
      !holds(Vec{0, 1}, Meeting({a_least.y, a_most.y}, {b_least.y, b_most.y}))) {
    return false;
  }
  for (const Shape* shape : {&a, &b}) {
    if (Upright(*shape)) continue;
    for (int i = 0; i < shape->count; ++i) {
      const Vec edge = Edge(*shape, i);
      if (!Slanted(edge) || (i >= 2 && edge == Reversed(Edge(*shape, i - 2)))) continue;
      const Vec axis = Turned(edge);
      if (!holds(axis, Meeting(Shadow(a, axis), Shadow(b, axis)))) return false;
    }
  }
  return true;
}

}  // namespace odeon::arcade::internal
