#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>

namespace odeon::arcade {

// A real number in units of 2^-12. These functions saturate at kMostFixed, and round a number and
// its negative alike, so that nothing drifts to one side.
using Fixed = int64_t;

inline constexpr int kFractionBits = 12;
inline constexpr Fixed kOne = Fixed{1} << kFractionBits;
inline constexpr Fixed kMostFixed = 2'000'000'000 * kOne;

constexpr Fixed Saturated(Fixed value) { return std::clamp(value, -kMostFixed, kMostFixed); }

namespace internal {

constexpr uint64_t Magnitude(int64_t value) {
  return value < 0 ? -static_cast<uint64_t>(value) : static_cast<uint64_t>(value);
}
// Scaled, for a product beyond 64 bits or a divisor of 0.
[[gnu::cold]] Fixed ScaledWide(Fixed a, int64_t b, int64_t c);

}  // namespace internal

// a * b / c to the nearest, and halves away from 0, without overflow on the way. Dividing by 0
// saturates, and 0 / 0 is 0.
[[gnu::always_inline]] inline Fixed Scaled(Fixed a, int64_t b, int64_t c) {
  int64_t product = 0;
  if (__builtin_mul_overflow(a, b, &product) || c == 0) return internal::ScaledWide(a, b, c);
  const uint64_t divisor = internal::Magnitude(c);
  const uint64_t quotient = (internal::Magnitude(product) + divisor / 2) / divisor;
  const auto size = static_cast<Fixed>(std::min<uint64_t>(quotient, kMostFixed));
  return (product < 0) == (c < 0) ? size : -size;
}
inline Fixed Times(Fixed a, Fixed b) { return Scaled(a, b, kOne); }
inline Fixed Over(Fixed a, Fixed b) { return Scaled(a, kOne, b); }
// To the nearest. 0 for a negative number.
Fixed SquareRoot(Fixed value);

// x grows to the right, and y downwards.
struct Vec {
  Fixed x = 0;
  Fixed y = 0;

  friend Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
  friend Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
  friend auto operator<=>(Vec, Vec) = default;
};

inline Vec Scaled(Vec v, int64_t b, int64_t c) { return {Scaled(v.x, b, c), Scaled(v.y, b, c)}; }
Fixed Length(Vec v);

// A vector of length 1, in units of 2^-30. Those along an axis are exact.
struct Direction {
  static constexpr int64_t kUnit = int64_t{1} << 30;

  int64_t x = kUnit;
  int64_t y = 0;

  Vec Times(Fixed length) const { return {Scaled(length, x, kUnit), Scaled(length, y, kUnit)}; }
  // How far `v` goes this way.
  Fixed Along(Vec v) const { return Saturated(Scaled(v.x, x, kUnit) + Scaled(v.y, y, kUnit)); }
  friend bool operator==(Direction, Direction) = default;
};

// Angles are degrees, clockwise from the right: 90 is down. Headings are right to 10^-8, exact at
// multiples of 90, and mirror exactly about the axes and the diagonals.
Direction Heading(Fixed degrees);
// To the right, for a vector of no length.
Direction DirectionOf(Vec v);
// Above -180 and at most 180. 0 for a vector of no length.
Fixed AngleOf(Vec v);
// The same angle, above -180 and at most 180.
Fixed Normalised(Fixed degrees);

}  // namespace odeon::arcade
