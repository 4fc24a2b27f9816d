#include "games/arcade/geometry/random_shapes.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <ostream>

#include "odeon/games/arcade/geometry/fixed.h"
#include "odeon/games/arcade/geometry/shape.h"

namespace odeon::arcade {
namespace {

Vec Clamped(Vec v, Fixed reach) {
  return {std::clamp(v.x, -reach, reach), std::clamp(v.y, -reach, reach)};
}

}  // namespace

int64_t Dice::Between(int64_t least, int64_t most) {
  return least + static_cast<int64_t>(bits_() % static_cast<uint64_t>(most - least + 1));
}

int64_t Dice::OfBits(int bits) {
  const int64_t size = Between(0, (int64_t{1} << Between(1, bits)) - 1);
  return OneIn(2) ? size : -size;
}

Vec Dice::Within(Fixed reach) {
  const auto part = [&] { return OneIn(4) ? reach * Between(-1, 1) : Between(-reach, reach); };
  return {part(), part()};
}

Shape Dice::Centred(Sort sort, Fixed scale) {
  const Vec size = Within(scale);
  const Fixed angle = OneIn(4) ? 45 * kOne * Between(0, 7) : Between(0, 360 * kOne);
  if (sort == Sort::kPoint) return Shape::Of(Form::kPoint, {}, size, angle);
  if (sort == Sort::kCircle) return Shape::Of(Form::kCircle, {}, size, angle);
  if (sort == Sort::kUprightBox) return Shape::Of(Form::kBox, {}, size, 90 * kOne * Between(0, 3));
  if (sort == Sort::kRotatedBox) return Shape::Of(Form::kBox, {}, size, angle);
  if (sort == Sort::kTriangle && OneIn(2)) return Shape::Of(Form::kTriangle, {}, size, angle);
  const Vec step = Within(scale / 6);
  Shape triangle = {.count = 3};
  for (int i = 0; i < triangle.count; ++i) {
    triangle.corners[i] =
        sort == Sort::kTriangle ? Within(scale / 2) : Scaled(step, Between(-3, 3), 1);
  }
  return triangle;
}

Encounter Dice::Placed(Sort a, Sort b, Fixed scale, Vec centre) {
  const Shape one = Centred(a, scale);
  const Shape two = Centred(b, scale);
  Vec offset = Within(scale / 2);
  if (OneIn(2)) {
    offset = one.corners[Between(0, one.count - 1)];
    offset = offset - two.corners[Between(0, two.count - 1)];
    if (OneIn(2)) offset.x += one.radius + two.radius;
    if (OneIn(2)) offset = offset + Within(1);
  }
  return {one.Moved(centre), {}, two.Moved(Clamped(centre + offset, kMostLength))};
}

Encounter Dice::Close(Sort a, Sort b, Fixed scale) {
  return Placed(a, b, scale, Within(kMostLength));
}

Encounter Dice::Approaching(Sort a, Sort b, Fixed scale) {
  const Vec centre = Within(kMostLength);
  Encounter encounter = Placed(a, b, scale, centre);
  const Vec start = OneIn(4) ? centre : Clamped(centre + Within(2 * scale), kMostLength);
  encounter.a = encounter.a.Moved(start - centre);
  Vec motion = Scaled(centre - start, Between(1, 2), 1);
  if (OneIn(3)) motion = motion + Within(scale);
  encounter.motion = Clamped(motion, 2 * kMostLength);
  return encounter;
}

std::ostream& operator<<(std::ostream& out, Vec v) {
  return out << "{" << v.x << ", " << v.y << "}";
}

std::ostream& operator<<(std::ostream& out, Direction direction) {
  return out << Vec{direction.x, direction.y};
}

std::ostream& operator<<(std::ostream& out, const Shape& shape) {
  for (int i = 0; i < shape.count; ++i) out << shape.corners[i] << " ";
  return out << "radius " << shape.radius;
}

std::ostream& operator<<(std::ostream& out, Sort sort) {
  constexpr std::array kNames = {"Point",      "Circle",   "UprightBox",
                                 "RotatedBox", "Triangle", "FlatTriangle"};
  return out << kNames[static_cast<int>(sort)];
}

std::ostream& operator<<(std::ostream& out, const Encounter& encounter) {
  return out << encounter.a << " moving by " << encounter.motion << " against " << encounter.b;
}

}  // namespace odeon::arcade
