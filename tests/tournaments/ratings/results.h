#pragma once

// Results for tests of ratings.

#include <array>
#include <cmath>
#include <cstdint>

#include "odeon/services/tournaments/ratings/evidence.h"
#include "odeon/worlds/random.h"

namespace odeon::ratings {

// Each game is an observation by itself.
inline void AddGames(Evidence& evidence, int first, int second, int wins, int draws, int losses) {
  for (int game = 0; game < wins + draws + losses; ++game) {
    const double score = game < wins ? 1 : game < wins + draws ? 0.5 : 0;
    evidence.Add(std::array{Meeting{first, second, 1, score}});
  }
}

inline double ScoreAt(double elo) { return 1 / (1 + std::pow(10, -elo / 400)); }

// Between 0 and 1, and neither.
inline double Uniform(Random& random) {
  return (static_cast<double>(random.Next() >> 12U) + 0.5) * 0x1p-52;
}

}  // namespace odeon::ratings
