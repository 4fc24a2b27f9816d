#include "odeon/services/tournaments/ratings/sprt.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "odeon/services/tournaments/ratings/scale.h"

namespace odeon::ratings {
namespace {

constexpr double kMaxElo = 1000;
// Stands for a count of zero, so that a hypothesis may give any result a share.
constexpr double kUnseen = 0.001;

// A number for each result. Those past the last are 0.
using Values = std::array<double, 5>;

// The results that were seen, and the likeliest chances for them under a hypothesis. A likelihood
// here is the logarithm for one result, less that under the shares themselves.
class Sample {
 public:
  explicit Sample(std::span<const uint64_t> counts) : size_(counts.size()) {
    for (size_t each = 0; each < size_; ++each) {
      shares_[each] = std::max(static_cast<double>(counts[each]), kUnseen);
      scores_[each] = static_cast<double>(each) / static_cast<double>(size_ - 1);
      total_ += shares_[each];
    }
    for (double& share : shares_) share /= total_;
  }

  double total() const { return total_; }

  double Likelihood(EloModel model, double elo) const {
    const double lead = elo / kEloPerStrength;
    if (model == EloModel::kLogistic) return WithMean(ExpectedScore(lead));
    if (model == EloModel::kBayesian) return WithBayesLead(lead);
    // Normalised Elo is for one game, whose score varies twice as much as the mean of a pair.
    return WithRatio(lead / 2 * (size_ == 5 ? std::numbers::sqrt2 : 1));
  }

 private:
  double WithMean(double mean) const {
    Values gaps{};
    for (size_t each = 0; each < size_; ++each) gaps[each] = scores_[each] - mean;
    return LikelihoodAt(Multiplier(gaps, 0), gaps);
  }

  // The mean exceeds a half by `ratio` standard deviations. That is not linear in the chances, so
  // each round takes its tangent at those of the round before.
  double WithRatio(double ratio) const {
    constexpr int kMaxRounds = 200;
    // Wins and losses alone can have any ratio.
    double deviation = 0.5 / std::hypot(1, ratio);
    double mean = 0.5 + ratio * deviation;
    Values gaps{};
    double multiplier = 0;
    for (int round = 0; round < kMaxRounds; ++round) {
      for (size_t each = 0; each < size_; ++each) {
        const double distance = scores_[each] - mean;
        gaps[each] =
            scores_[each] - 0.5 - ratio * (deviation + distance * distance / deviation) / 2;
      }
      multiplier = Multiplier(gaps, multiplier);
      const Values chances = ChancesAt(multiplier, gaps);
      const double former_mean = mean;
      const double former_deviation = deviation;
      mean = 0;
      for (size_t each = 0; each < size_; ++each) mean += chances[each] * scores_[each];
      double variance = 0;
      for (size_t each = 0; each < size_; ++each) {
        variance += chances[each] * (scores_[each] - mean) * (scores_[each] - mean);
      }
      deviation = std::sqrt(variance);
      const double change = std::abs(mean - former_mean) + std::abs(deviation - former_deviation);
      if (change < 1e-9 * deviation) break;
    }
    return LikelihoodAt(multiplier, gaps);
  }

  // A win takes a lead beyond the margin for draws, which is read from the shares.
  double WithBayesLead(double lead) const {
    const double losses = shares_[0];
    const double draws = shares_[1];
    const double wins = shares_[2];
    const double margin = (std::log1p(draws / losses) + std::log1p(draws / wins)) / 2;
    const double win = ExpectedScore(lead - margin);
    const double loss = ExpectedScore(-lead - margin);
    const double draw = win * loss * std::expm1(2 * margin);
    return losses * std::log(loss / losses) + draws * std::log(draw / draws) +
           wins * std::log(win / wins);
  }

  // The likeliest chances under which the gaps have a mean of 0 are share / (1 + multiplier * gap).
  // There must be gaps on both sides of 0.
  double Multiplier(const Values& gaps, double guess) const {
    constexpr int kMaxSteps = 200;
    double low = -1 / std::ranges::max(gaps);
    double high = -1 / std::ranges::min(gaps);
    double multiplier = guess > low && guess < high ? guess : 0;
    for (int step = 0; step < kMaxSteps; ++step) {
      double mean = 0;
      double slope = 0;
      for (size_t each = 0; each < size_; ++each) {
        const double term = gaps[each] / (1 + multiplier * gaps[each]);
        mean += shares_[each] * term;
        slope += shares_[each] * term * term;
      }
      if (std::abs(mean) < 1e-14) break;
      (mean > 0 ? low : high) = multiplier;
      double next = multiplier + mean / slope;
      if (next == multiplier) break;
      if (next <= low || next >= high) next = (low + high) / 2;
      const auto is_pole = [&](double gap) { return 1 + next * gap <= 0; };
      if (next <= low || next >= high || std::ranges::any_of(gaps, is_pole)) break;
      multiplier = next;
    }
    return multiplier;
  }

  Values ChancesAt(double multiplier, const Values& gaps) const {
    Values chances{};
    size_t most_raised = 0;
    for (size_t each = 0; each < size_; ++each) {
      chances[each] = shares_[each] / (1 + multiplier * gaps[each]);
      if (multiplier * gaps[each] < multiplier * gaps[most_raised]) most_raised = each;
    }
    // A share that is raised a trillionfold has lost its precision.
    double rest = 1;
    for (size_t each = 0; each < size_; ++each) rest -= each == most_raised ? 0 : chances[each];
    if (1 + multiplier * gaps[most_raised] < 1e-6) chances[most_raised] = std::max(rest, 0.0);
    return chances;
  }

  double LikelihoodAt(double multiplier, const Values& gaps) const {
    double sum = 0;
    for (size_t each = 0; each < size_; ++each) {
      sum -= shares_[each] * std::log1p(multiplier * gaps[each]);
    }
    return sum;
  }

  size_t size_;
  double total_ = 0;
  Values shares_{};
  Values scores_{};
};

}  // namespace

absl::Status Sprt::Check(int counts) const {
  if (counts != 3 && counts != 5) {
    return absl::InvalidArgumentError(
        fmt::format("a test takes 3 counts of games or 5 of pairs, not {}", counts));
  }
  if (!(std::abs(elo0) <= kMaxElo && std::abs(elo1) <= kMaxElo)) {
    return absl::InvalidArgumentError(
        fmt::format("elo0 and elo1 must be from -{0} to {0}", kMaxElo));
  }
  if (elo0 >= elo1) {
    return absl::InvalidArgumentError(
        fmt::format("elo1 must be greater than elo0, but they are {} and {}", elo1, elo0));
  }
  if (!(alpha > 0 && beta > 0 && alpha + beta < 1)) {
    return absl::InvalidArgumentError("alpha and beta must be above 0, and together below 1");
  }
  if (model == EloModel::kBayesian && counts != 3) {
    return absl::InvalidArgumentError(
        "the bayesian model is for the 3 counts of games, not for the 5 of pairs");
  }
  return absl::OkStatus();
}

double Sprt::Lower() const { return std::log(beta) - std::log1p(-alpha); }
double Sprt::Upper() const { return std::log1p(-beta) - std::log(alpha); }

double Sprt::Llr(std::span<const uint64_t> counts) const {
  if (std::ranges::count(counts, 0) == std::ssize(counts)) return 0;
  const Sample sample(counts);
  return sample.total() * (sample.Likelihood(model, elo1) - sample.Likelihood(model, elo0));
}

Decision Sprt::Decide(double llr) const {
  if (llr >= Upper()) return Decision::kH1;
  return llr <= Lower() ? Decision::kH0 : Decision::kContinue;
}

}  // namespace odeon::ratings
