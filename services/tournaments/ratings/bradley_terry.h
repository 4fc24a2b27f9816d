#pragma once

#include <optional>
#include <vector>

#include "odeon/services/tournaments/ratings/evidence.h"

namespace odeon::ratings {

struct Rating {
  // Nothing without a game, or where it is unbounded.
  std::optional<double> elo;
  std::optional<double> elo_95;  // Half the interval's width.
  int group = 0;                 // From 1, of those whom games link. 0 without a game.
};

inline constexpr double kDefaultPrior = 1;

// One for each of `players`. A prior of 0 is plain maximum likelihood.
std::vector<Rating> Rate(const Evidence& evidence, int players, double prior = kDefaultPrior);

}  // namespace odeon::ratings
