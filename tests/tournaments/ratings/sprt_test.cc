#include "odeon/services/tournaments/ratings/sprt.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <numbers>

#include "tournaments/ratings/results.h"

namespace odeon::ratings {
namespace {

using Counts = std::vector<uint64_t>;
using testing::HasSubstr;

constexpr std::array kModels = {EloModel::kLogistic, EloModel::kNormalized, EloModel::kBayesian};

std::string ProblemOf(const Sprt& test, int counts = 3) {
  return std::string(test.Check(counts).message());
}

TEST(Sprt, RefusesWhatItCannotJudge) {
  EXPECT_EQ(ProblemOf({0, 5}), "");
  EXPECT_THAT(ProblemOf({0, 5}, 4), HasSubstr("3 counts of games or 5 of pairs"));
  EXPECT_THAT(ProblemOf({5, 5}), HasSubstr("elo1 must be greater than elo0"));
  EXPECT_THAT(ProblemOf({0, 1001}), HasSubstr("from -1000 to 1000"));
  EXPECT_THAT(ProblemOf({NAN, 5}), HasSubstr("from -1000 to 1000"));
  EXPECT_THAT(ProblemOf({0, 5, 0, 0.05}), HasSubstr("alpha and beta"));
  EXPECT_THAT(ProblemOf({0, 5, 0.5, 0.5}), HasSubstr("alpha and beta"));
  EXPECT_THAT(ProblemOf({.elo1 = 5, .model = EloModel::kBayesian}, 5), HasSubstr("bayesian"));
}

TEST(Sprt, AlphaGuardsTheUpperBoundAndBetaTheLower) {
  const Sprt test{.elo1 = 5, .alpha = 0.01, .beta = 0.2};
  EXPECT_NEAR(test.Upper(), std::log(80), 1e-12);
  EXPECT_NEAR(test.Lower(), std::log(20.0 / 99), 1e-12);
  EXPECT_EQ(test.Decide(test.Upper()), Decision::kH1);
  EXPECT_EQ(test.Decide(test.Lower()), Decision::kH0);
  EXPECT_EQ(test.Decide(0), Decision::kContinue);
}

TEST(Sprt, LopsidedResultsAreDecidedAndNoneAreNot) {
  for (const EloModel model : kModels) {
    const Sprt test{.elo1 = 10, .model = model};
    EXPECT_EQ(test.Llr(Counts{0, 0, 0}), 0);
    EXPECT_EQ(test.Decide(test.Llr(Counts{0, 0, 1})), Decision::kContinue);
    EXPECT_EQ(test.Decide(test.Llr(Counts{0, 0, 500})), Decision::kH1);
    EXPECT_EQ(test.Decide(test.Llr(Counts{500, 0, 0})), Decision::kH0);
    EXPECT_LT(test.Llr(Counts{0, 500, 0}), 0);
    if (model == EloModel::kBayesian) continue;
    EXPECT_EQ(test.Decide(test.Llr(Counts{144, 3, 1, 0, 0})), Decision::kH0);
  }
}

// Swapping the two players swaps the hypotheses, and changes only the ratio's sign.
TEST(Sprt, AnyCountsGiveAFiniteRatioThatTheOtherSideAgreesWith) {
  constexpr std::array<uint64_t, 8> kCounts = {0, 0, 0, 1, 3, 144, 1'000'000, 1'000'000'000'000};
  constexpr std::array<double, 9> kLeads = {-1000, -200, -10, -0.5, 0, 2, 50, 400, 1000};
  Random random(1);
  for (int trial = 0; trial < 3000; ++trial) {
    const EloModel model = kModels.at(random.Below(3));
    Counts counts(model == EloModel::kBayesian || random.Below(2) == 0 ? 3 : 5);
    double total = 1;
    for (uint64_t& count : counts)
      total += static_cast<double>(count = kCounts.at(random.Below(8)));
    const uint32_t low = random.Below(8);
    const Sprt test{.elo0 = kLeads.at(low), .elo1 = kLeads.at(low + 1), .model = model};
    const Sprt mirrored{.elo0 = -test.elo1, .elo1 = -test.elo0, .model = model};
    const double llr = test.Llr(counts);
    ASSERT_TRUE(std::isfinite(llr)) << testing::PrintToString(counts);
    ASSERT_NEAR(mirrored.Llr(Counts(counts.rbegin(), counts.rend())), -llr, 1e-8 * total)
        << testing::PrintToString(counts) << " " << test.elo0;
  }
}

// The most that three counts' log-likelihood can be with that normalised Elo, by trying the shares
// of draws one by one.
double LikeliestBySearch(const Counts& counts, double elo) {
  constexpr int kTries = 20'000;
  const double ratio = elo * std::numbers::ln10 / 800;
  double best = -HUGE_VAL;
  for (int step = 1; step < kTries; ++step) {
    const double draws = std::pow(std::sin(std::numbers::pi / 2 * step / kTries), 2);
    const double margin = ratio * std::sqrt((1 - draws) / (1 + ratio * ratio));
    const std::array chances = {(1 - draws - margin) / 2, draws, (1 - draws + margin) / 2};
    if (std::ranges::min(chances) <= 0) continue;
    double sum = 0;
    for (int each = 0; each < 3; ++each) {
      sum += std::max(static_cast<double>(counts[each]), 0.001) * std::log(chances.at(each));
    }
    best = std::max(best, sum);
  }
  return best;
}

TEST(Sprt, TheNormalisedModelAgreesWithASearch) {
  for (const Counts& counts : std::vector<Counts>{
           {1, 1, 1}, {9, 0, 0}, {0, 0, 9}, {0, 30, 0}, {0, 30, 2}, {5, 40, 0}, {2, 3, 30}}) {
    for (const double elo : {5, 100, 400, 1000}) {
      const Sprt test{.elo1 = elo, .model = EloModel::kNormalized};
      EXPECT_NEAR(test.Llr(counts), LikeliestBySearch(counts, elo) - LikeliestBySearch(counts, 0),
                  0.01)
          << testing::PrintToString(counts) << " " << elo;
    }
  }
}

TEST(Lead, IsOneSidedWhereResultsAre) {
  const Lead none = LeadOf(Counts{0, 0, 0});
  EXPECT_FALSE(none.elo || none.elo_95 || none.low || none.high);

  // At that lead, ten wins in a row come one time in forty.
  const Lead wins = LeadOf(Counts{0, 0, 10});
  EXPECT_FALSE(wins.elo || wins.elo_95 || wins.high);
  EXPECT_NEAR(std::pow(ScoreAt(wins.low.value()), 10), 0.025, 1e-12);
  EXPECT_NEAR(LeadOf(Counts{10, 0, 0, 0, 0}).high.value(), -*wins.low, 1e-9);

  const Lead nearly = LeadOf(Counts{144, 3, 1, 0, 0});
  EXPECT_NEAR(ScoreAt(nearly.elo.value()), 1.25 / 148, 1e-12);
  EXPECT_NEAR(nearly.high.value(), -703.9, 0.1);
  EXPECT_FALSE(nearly.elo_95 || nearly.low);
}

TEST(Lead, OfDrawsAloneIsNotCertain) {
  const Lead draws = LeadOf(Counts{0, 100, 0});
  EXPECT_EQ(draws.elo, 0);
  EXPECT_NEAR(draws.elo_95.value(), 12.59, 0.01);
}

}  // namespace
}  // namespace odeon::ratings
