#include "odeon/services/tournaments/ratings/bradley_terry.h"

#include <cmath>
#include <numeric>

#include "odeon/services/tournaments/ratings/field.h"
#include "odeon/services/tournaments/ratings/fit.h"
#include "odeon/services/tournaments/ratings/sandwich.h"
#include "odeon/services/tournaments/ratings/scale.h"

namespace odeon::ratings {
namespace {

// Without the noise of rounding, so that players with like results are level. Never -0.
double EloOf(double strength) {
  constexpr double kParts = 1e9;
  return std::round(strength * kEloPerStrength * kParts) / kParts + 0.0;
}

}  // namespace

std::vector<Rating> Rate(const Evidence& evidence, int players, double prior) {
  const Division division = Divide(evidence, players, /*bounded_only=*/prior == 0);
  std::vector<Rating> ratings(players);
  for (int player = 0; player < players; ++player) ratings[player].group = division.groups[player];
  for (const Field& field : division.fields) {
    const std::vector<double> strengths = Fit(field, prior);
    const double mean = std::accumulate(strengths.begin(), strengths.end(), 0.0) /
                        static_cast<double>(strengths.size());
    std::vector<double> variances;
    if (std::ssize(strengths) <= kMaxPlayersWithIntervals) {
      variances = Variances(field, strengths, prior);
    }
    for (size_t place = 0; place < strengths.size(); ++place) {
      Rating& rating = ratings[field.players[place]];
      rating.elo = EloOf(strengths[place] - mean);
      if (variances.empty() || !(variances[place] > 0)) continue;
      rating.elo_95 = EloOf(kErrorsIn95 * std::sqrt(variances[place]));
    }
  }
  return ratings;
}

}  // namespace odeon::ratings
