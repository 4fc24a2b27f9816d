#include "odeon/games/arcade/geometry/fixed.h"

#include <algorithm>
#include <cstdint>

#include "odeon/games/arcade/geometry/wide.h"

namespace odeon::arcade {
namespace {

using internal::Squared;
using internal::Wide;

int64_t NearestRoot(Wide square) {
  const int64_t root = internal::Root(square);
  return square - Squared(root) > root ? root + 1 : root;
}

int64_t Sign(int64_t value) { return (value > 0) - (value < 0); }

}  // namespace

Fixed internal::ScaledWide(Fixed a, int64_t b, int64_t c) {
  const int64_t sign = Sign(a) * Sign(b);
  if (c == 0) return sign * kMostFixed;
  const Wide quotient = (Wide{Magnitude(a)} * Magnitude(b) + Magnitude(c) / 2) / Magnitude(c);
  return sign * Sign(c) * static_cast<Fixed>(std::min<Wide>(quotient, kMostFixed));
}

Fixed SquareRoot(Fixed value) { return value > 0 ? NearestRoot(Wide{value} * kOne) : 0; }

Fixed Length(Vec v) {
  return Saturated(NearestRoot(Squared(Saturated(v.x)) + Squared(Saturated(v.y))));
}

Direction DirectionOf(Vec v) {
  constexpr int64_t kUnit = Direction::kUnit;
  if (v.y == 0) return {v.x < 0 ? -kUnit : kUnit, 0};
  if (v.x == 0) return {0, Sign(v.y) * kUnit};
  const auto [x, y] = internal::Proportions(v);
  const int64_t length = NearestRoot(Squared(x) + Squared(y));
  return {Scaled(x, Sign(v.x) * kUnit, length), Scaled(y, Sign(v.y) * kUnit, length)};
}

}  // namespace odeon::arcade
