#pragma once

// Exact arithmetic on products that need more than 64 bits.

#include <bit>
#include <cstdint>

#include "odeon/games/arcade/geometry/fixed.h"

namespace odeon::arcade::internal {

using Wide = __int128_t;

inline Wide Squared(int64_t value) { return Wide{value} * value; }

// Rounded down, for a dividend of at least 0 and a divisor above 0.
inline Wide Quotient(Wide dividend, int64_t divisor) {
  if (dividend >> 64 != 0) return dividend / divisor;
  return static_cast<uint64_t>(dividend) / static_cast<uint64_t>(divisor);
}

// The square root, rounded down, of a number from 0 to 2^125. Newton's steps fall to it from above.
inline int64_t Root(Wide square) {
  if (const auto high = static_cast<uint64_t>(square >> 64); high != 0) {
    const int shift = (static_cast<int>(std::bit_width(high)) + 1) / 2;
    Wide root = Wide{Root(square >> (2 * shift)) + 1} << shift;
    while (root * root > square) root = (root + square / root) / 2;
    return static_cast<int64_t>(root);
  }
  const auto low = static_cast<uint64_t>(square);
  const int shift = static_cast<int>(std::bit_width(low)) / 2;
  uint64_t root = ((uint64_t{1} << shift) + (low >> shift)) / 2;
  while (root * root > low) root = (root + low / root) / 2;
  return static_cast<int64_t>(root);
}

// The square root, in units of 2^-30, of a number from 1 to 2^125. It is never too small, and less
// than 2 of those units too large.
inline Wide FineRoot(Wide square) {
  if (square >> 64 == 0) return Root((square << 60) - 1) + 1;
  const int64_t root = Root(square);
  return (Wide{root} << 30) + (((square - Squared(root)) << 29) + root - 1) / root;
}

// The whole numbers on either side of a real one. They are equal if it is whole.
struct Bracket {
  int64_t down;
  int64_t up;
};

// a * b / sqrt(square), for b of at least 0. Neither b nor a / sqrt(square) may pass 2^30.5.
inline Bracket OverRoot(int64_t a, int64_t b, int64_t square) {
  if (square == 1) return {a * b, a * b};
  // (a * b)^2 would not fit, so a^2 is divided first and its remainder carried.
  const Wide whole = Quotient(Squared(a), square);
  const Wide carried = (Squared(a) - whole * square) * Squared(b);
  const Wide part = Quotient(carried, square);
  const Wide result_squared = whole * Squared(b) + part;
  const int64_t down = Root(result_squared);
  const bool exact = part * square == carried && Squared(down) == result_squared;
  const int64_t up = exact ? down : down + 1;
  return a < 0 ? Bracket{-up, -down} : Bracket{down, up};
}

// The sizes of a vector's parts, scaled alike until the larger has 31 bits.
inline Vec Proportions(Vec v) {
  const uint64_t x = Magnitude(v.x);
  const uint64_t y = Magnitude(v.y);
  const int spare = std::countl_zero(x | y | 1);
  return {static_cast<int64_t>(x << spare >> 33), static_cast<int64_t>(y << spare >> 33)};
}

}  // namespace odeon::arcade::internal
