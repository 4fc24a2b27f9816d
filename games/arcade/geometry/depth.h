#pragma once

#include "odeon/games/arcade/geometry/fixed.h"
#include "odeon/games/arcade/geometry/shape.h"

namespace odeon::arcade::internal {

// Whether `axis` points more squarely against the motion than `other` does.
bool MoreOpposed(Vec axis, Vec other, Vec motion);

// The shortest way for `a` out of `b`, which it overlaps. The motion only settles ties. If either
// shape has a radius, `a` must be a circle or a point.
Contact WayOut(const Shape& a, Vec motion, const Shape& b);

}  // namespace odeon::arcade::internal
