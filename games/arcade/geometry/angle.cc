#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>

#include "odeon/games/arcade/geometry/fixed.h"
#include "odeon/games/arcade/geometry/wide.h"

namespace odeon::arcade {
namespace {

// Ratios, radians and the terms of series are in these units.
constexpr int kBits = 30;
constexpr int64_t kUnit = Direction::kUnit;
constexpr int64_t kHalfPi = 1'686'629'713;
constexpr Fixed kRightAngle = 90 * kOne;

constexpr int64_t Product(int64_t a, int64_t b) { return (a * b + kUnit / 2) >> kBits; }

using Terms = std::array<int64_t, 8>;

// terms[0] x - terms[1] x^3 + terms[2] x^5 - ...
int64_t OddSeries(const Terms& terms, int64_t x) {
  const int64_t square = Product(x, x);
  int64_t sum = terms.back();
  for (int i = std::ssize(terms) - 2; i >= 0; --i) sum = terms[i] - Product(sum, square);
  return Product(sum, x);
}

// Taylor's series, for an angle counted in right angles.
constexpr Terms kSineTerms = [] {
  Terms terms = {kHalfPi};
  for (int i = 1; i < std::ssize(terms); ++i) {
    terms[i] = Product(terms[i - 1], Product(kHalfPi, kHalfPi)) / (2 * i * (2 * i + 1));
  }
  return terms;
}();

constexpr Terms kArctangentTerms = {kUnit,     kUnit / 3,  kUnit / 5,  kUnit / 7,
                                    kUnit / 9, kUnit / 11, kUnit / 13, kUnit / 15};

// For 0 to 90 degrees.
int64_t Sine(Fixed degrees) {
  if (degrees == 0) return 0;
  if (degrees == kRightAngle) return kUnit;
  return std::min(OddSeries(kSineTerms, Scaled(degrees, kUnit, kRightAngle)), kUnit);
}

// For a rise from 0 to the run.
Fixed Arctangent(int64_t rise, int64_t run) {
  const auto series = [](int64_t over, int64_t under) {
    return Scaled(OddSeries(kArctangentTerms, Scaled(over, kUnit, under)), kRightAngle, kHalfPi);
  };
  // The series is slow for steep slopes, so those above about 22.5 degrees are measured from 45.
  if (12 * rise > 5 * run) return kRightAngle / 2 - series(run - rise, run + rise);
  return series(rise, run);
}

}  // namespace

Direction Heading(Fixed degrees) {
  const Fixed angle = Normalised(degrees);
  const bool leftwards = std::abs(angle) > kRightAngle;
  const Fixed acute = leftwards ? 2 * kRightAngle - std::abs(angle) : std::abs(angle);
  const int64_t x = Sine(kRightAngle - acute);
  const int64_t y = Sine(acute);
  return {leftwards ? -x : x, angle < 0 ? -y : y};
}

Fixed AngleOf(Vec v) {
  if (v == Vec{}) return 0;
  const auto [x, y] = internal::Proportions(v);
  const Fixed acute = y <= x ? Arctangent(y, x) : kRightAngle - Arctangent(x, y);
  const Fixed size = v.x < 0 ? 2 * kRightAngle - acute : acute;
  return Normalised(v.y < 0 ? -size : size);
}

Fixed Normalised(Fixed degrees) {
  constexpr Fixed kTurn = 4 * kRightAngle;
  const Fixed rest = degrees % kTurn;
  if (rest > kTurn / 2) return rest - kTurn;
  return rest <= -kTurn / 2 ? rest + kTurn : rest;
}

}  // namespace odeon::arcade
