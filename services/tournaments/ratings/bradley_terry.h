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
// A larger group has no intervals, whose cost grows with the cube of its size.
inline constexpr int kMaxPlayersWithIntervals = 4000;

// One for each of `players`, which must include all in the evidence. Each group's mean is 0. The
// prior is a number of draws that each player has had with one fixed opponent.
//
// A prior of 0 is plain maximum likelihood. That bounds a difference only between two players who
// have each scored against the other, be it through others. Of a group, the largest set of such
// players is rated, unless another is as large.
std::vector<Rating> Rate(const Evidence& evidence, int players, double prior = kDefaultPrior);

}  // namespace odeon::ratings
