// In simulation, intervals cover 95% and a sequential test keeps its error rates, however the games
// of an observation depend on each other.

#include <gmock/gmock.h>

#include <functional>

#include "odeon/services/tournaments/ratings/bradley_terry.h"
#include "odeon/services/tournaments/ratings/sprt.h"
#include "tournaments/ratings/results.h"

namespace odeon::ratings {
namespace {

using Observation = std::vector<Meeting>;
using Observe = std::function<void(const Observation&)>;

// How the two games of a pair depend on each other. Each alone has the expected score.
enum class Bond {
  kNone,
  kAlike,    // Most pairs are one game twice, as between bots that always play the same.
  kOpposed,  // In most, the opening that helps one player then helps the other.
};

std::array<double, 2> PlayPair(Random& random, double lead, Bond bond) {
  const double luck = Uniform(random);
  double later = Uniform(random);
  if (bond != Bond::kNone && Uniform(random) < 0.8) later = bond == Bond::kAlike ? luck : 1 - luck;
  const double score = ScoreAt(lead);
  return {luck < score ? 1.0 : 0.0, later < score ? 1.0 : 0.0};
}

// Everyone has one performance, whose differences are logistic.
Observation PlayTable(Random& random, const std::vector<double>& elos,
                      const std::vector<int>& table) {
  std::vector<double> shown;
  shown.reserve(table.size());
  for (const int player : table) {
    shown.push_back(elos[player] - 400 * std::log10(-std::log(Uniform(random))));
  }
  Observation meetings;
  for (size_t first = 0; first < table.size(); ++first) {
    for (size_t second = 0; second < first; ++second) {
      meetings.push_back({table[first], table[second], 1, shown[first] > shown[second] ? 1.0 : 0});
    }
  }
  return meetings;
}

struct Coverage {
  double grouped = 0;
  double singly = 0;  // If each game is taken for an observation.
};

// `elos` have a mean of 0.
Coverage CoverageOf(const std::vector<double>& elos, int trials,
                    const std::function<void(const Observe&)>& play) {
  const auto players = static_cast<int>(elos.size());
  const auto covered = [&](const Evidence& evidence) {
    const std::vector<Rating> ratings = Rate(evidence, players);
    double share = 0;
    for (int player = 0; player < players; ++player) {
      const Rating& rating = ratings[player];
      if (std::abs(rating.elo.value() - elos[player]) <= rating.elo_95.value()) ++share;
    }
    return share / players / trials;
  };
  Coverage coverage;
  for (int trial = 0; trial < trials; ++trial) {
    Evidence grouped;
    Evidence singly;
    play([&](const Observation& observation) {
      grouped.Add(observation);
      for (const Meeting& meeting : observation) singly.Add({&meeting, 1});
    });
    coverage.grouped += covered(grouped);
    coverage.singly += covered(singly);
  }
  return coverage;
}

Coverage OfRoundRobin(const std::vector<double>& elos, int pairs, Bond bond, int trials) {
  Random random(1);
  return CoverageOf(elos, trials, [&](const Observe& observe) {
    for (int first = 0; first < std::ssize(elos); ++first) {
      for (int second = 0; second < first; ++second) {
        for (int pair = 0; pair < pairs; ++pair) {
          const auto [one, other] = PlayPair(random, elos[first] - elos[second], bond);
          observe({{first, second, 1, one}, {second, first, 1, 1 - other}});
        }
      }
    }
  });
}

const std::vector<double> five = {-120, -40, 0, 60, 100};

TEST(Coverage, OfIndependentGames) {
  EXPECT_NEAR(OfRoundRobin(five, 25, Bond::kNone, 800).grouped, 0.95, 0.015);
}

TEST(Coverage, OfPairsThatGoAlike) {
  const Coverage coverage = OfRoundRobin(five, 25, Bond::kAlike, 800);
  EXPECT_NEAR(coverage.grouped, 0.95, 0.015);
  EXPECT_LT(coverage.singly, 0.9);
}

TEST(Coverage, OfPairsThatCancelOut) {
  const Coverage coverage = OfRoundRobin(five, 50, Bond::kOpposed, 500);
  EXPECT_NEAR(coverage.grouped, 0.95, 0.015);
  EXPECT_GT(coverage.singly, 0.98);
}

TEST(Coverage, OfAFewGames) {
  for (const Bond bond : {Bond::kNone, Bond::kOpposed}) {
    EXPECT_GT(OfRoundRobin(five, 1, bond, 1000).grouped, 0.935);
    EXPECT_GT(OfRoundRobin({-50, 50}, 3, bond, 2000).grouped, 0.935);
  }
  // So few cannot show that they go alike.
  EXPECT_GT(OfRoundRobin(five, 1, Bond::kAlike, 1000).grouped, 0.85);
}

TEST(Coverage, OfTablesOfFour) {
  for (const int rounds : {2, 20}) {
    Random random(2);
    const Coverage coverage = CoverageOf(five, 600, [&](const Observe& observe) {
      for (int game = 0; game < 5 * rounds; ++game) {
        std::vector<int> table = {0, 1, 2, 3, 4};
        table.erase(table.begin() + game % 5);
        observe(PlayTable(random, five, table));
      }
    });
    EXPECT_NEAR(coverage.grouped, 0.95, 0.02) << rounds;
    EXPECT_LT(coverage.singly, 0.91) << rounds;
  }
}

TEST(Coverage, OfAllOnCommonSeeds) {
  std::vector<double> elos;
  std::vector<int> all;
  for (int player = 0; player < 15; ++player) {
    elos.push_back(20 * (player - 7));
    all.push_back(player);
  }
  Random random(3);
  const Coverage coverage = CoverageOf(elos, 150, [&](const Observe& observe) {
    for (int seed = 0; seed < 20; ++seed) observe(PlayTable(random, elos, all));
  });
  EXPECT_NEAR(coverage.grouped, 0.95, 0.02);
  EXPECT_LT(coverage.singly, 0.7);
}

void Count(const std::array<double, 2>& pair, std::vector<uint64_t>& counts) {
  if (counts.size() == 5) {
    ++counts[std::lround(2 * (pair[0] + pair[1]))];
    return;
  }
  for (const double score : pair) ++counts[std::lround(2 * score)];
}

TEST(Coverage, OfALeadInPairs) {
  constexpr int kTrials = 2000;
  constexpr double kLead = 40;
  for (const Bond bond : {Bond::kAlike, Bond::kOpposed}) {
    Random random(4);
    double covered = 0;
    for (int trial = 0; trial < kTrials; ++trial) {
      std::vector<uint64_t> counts(5);
      for (int pair = 0; pair < 200; ++pair) Count(PlayPair(random, kLead, bond), counts);
      const Lead lead = LeadOf(counts);
      if (lead.low.value() <= kLead && kLead <= lead.high.value()) ++covered;
    }
    EXPECT_NEAR(covered / kTrials, 0.95, 0.015);
  }
}

// The share of tests that accept the wrong one of the hypotheses, which hold in turn.
double ErrorRate(const Sprt& test, int results, Bond bond, const std::array<double, 2>& leads) {
  constexpr int kTrials = 1500;
  Random random(5);
  double wrong = 0;
  for (int trial = 0; trial < kTrials; ++trial) {
    std::vector<uint64_t> counts(results);
    Decision decision = Decision::kContinue;
    while (decision == Decision::kContinue) {
      Count(PlayPair(random, leads.at(trial % 2), bond), counts);
      decision = test.Decide(test.Llr(counts));
    }
    if (decision != (trial % 2 == 0 ? Decision::kH0 : Decision::kH1)) ++wrong;
  }
  return wrong / kTrials;
}

TEST(ErrorRates, AreKeptByCountingPairsAndNotByCountingGames) {
  const Sprt test{.elo0 = 0, .elo1 = 50};
  EXPECT_NEAR(ErrorRate(test, 5, Bond::kAlike, {0, 50}), 0.05, 0.017);
  // Such pairs decide that test within a few dozen, and one that overshoots its bounds errs less.
  EXPECT_LT(ErrorRate(test, 5, Bond::kOpposed, {0, 50}), 0.05);
  EXPECT_NEAR(ErrorRate({.elo0 = 0, .elo1 = 15}, 5, Bond::kOpposed, {0, 15}), 0.05, 0.017);
  EXPECT_GT(ErrorRate(test, 3, Bond::kAlike, {0, 50}), 0.1);
}

TEST(ErrorRates, AreKeptByEachModelOnIndependentGames) {
  // Without draws, a lead of 50 is 50.17 in normalised Elo, and 50 in BayesElo.
  const Sprt normalized{.elo1 = 50.17, .model = EloModel::kNormalized};
  EXPECT_NEAR(ErrorRate(normalized, 5, Bond::kNone, {0, 50}), 0.05, 0.017);
  for (const EloModel model : {EloModel::kLogistic, EloModel::kBayesian}) {
    EXPECT_NEAR(ErrorRate({.elo1 = 50, .model = model}, 3, Bond::kNone, {0, 50}), 0.05, 0.017);
  }
}

}  // namespace
}  // namespace odeon::ratings
