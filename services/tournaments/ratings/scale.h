#pragma once

// Strengths are natural logarithms of odds. People read them as Elo.

#include <cmath>
#include <numbers>

namespace odeon::ratings {

inline constexpr double kEloPerStrength = 400 / std::numbers::ln10;
// Half of a 95% interval, in standard errors.
inline constexpr double kErrorsIn95 = 1.959963984540054;

// The score that is expected of whoever is stronger by `lead`.
inline double ExpectedScore(double lead) { return 1 / (1 + std::exp(-lead)); }

// The information in one game: that score times its complement.
inline double Information(double lead) {
  const double odds = std::exp(-std::abs(lead));
  return odds / ((1 + odds) * (1 + odds));
}

}  // namespace odeon::ratings
