#include <algorithm>
#include <cmath>

#include "odeon/services/tournaments/ratings/scale.h"
#include "odeon/services/tournaments/ratings/sprt.h"

namespace odeon::ratings {
namespace {

std::optional<double> EloOfScore(double score) {
  if (score <= 0 || score >= 1) return std::nullopt;
  return kEloPerStrength * std::log(score / (1 - score));
}

}  // namespace

Lead LeadOf(std::span<const uint64_t> counts) {
  const auto score_of = [&](size_t result) {
    return static_cast<double>(result) / static_cast<double>(counts.size() - 1);
  };
  double total = 0;
  double mean = 0;
  for (size_t result = 0; result < counts.size(); ++result) {
    total += static_cast<double>(counts[result]);
    mean += static_cast<double>(counts[result]) * score_of(result);
  }
  if (total == 0) return {};
  mean /= total;
  double squares = 0;
  for (size_t result = 0; result < counts.size(); ++result) {
    squares += static_cast<double>(counts[result]) * std::pow(score_of(result) - mean, 2);
  }
  double below = kErrorsIn95 * std::sqrt(squares) / total;
  double above = below;
  if (std::ranges::count(counts, 0) + 1 == std::ssize(counts)) {
    // Results that are all alike show no spread. Others may yet have a share up to that at which
    // they would be missed one time in forty.
    const double unseen = -std::expm1(std::log(0.025) / total);
    below = unseen * mean;
    above = unseen * (1 - mean);
  }
  Lead lead{
      .elo = EloOfScore(mean), .low = EloOfScore(mean - below), .high = EloOfScore(mean + above)};
  if (lead.low && lead.high) lead.elo_95 = (*lead.high - *lead.low) / 2;
  return lead;
}

}  // namespace odeon::ratings
