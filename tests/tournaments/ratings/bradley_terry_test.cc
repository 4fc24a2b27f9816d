#include "odeon/services/tournaments/ratings/bradley_terry.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <numbers>

#include "odeon/services/tournaments/ratings/cross_table.h"
#include "tournaments/ratings/results.h"

namespace odeon::ratings {
namespace {

using testing::ElementsAre;
using testing::Field;

constexpr double kEloIn95 = 1.959964 * 400 / std::numbers::ln10;

std::vector<std::optional<double>> ElosOf(const std::vector<Rating>& ratings) {
  std::vector<std::optional<double>> elos;
  elos.reserve(ratings.size());
  for (const Rating& rating : ratings) elos.push_back(rating.elo);
  return elos;
}

auto About(double elo) { return testing::Optional(testing::DoubleNear(elo, 1e-3)); }
auto InGroup(int group) { return Field(&Rating::group, group); }

TEST(Ratings, WithoutAGameThereIsNone) {
  for (const double prior : {0.0, kDefaultPrior}) {
    EXPECT_THAT(Rate({}, 0, prior), testing::IsEmpty());
    const std::vector<Rating> ratings = Rate({}, 2, prior);
    EXPECT_THAT(ElosOf(ratings), ElementsAre(std::nullopt, std::nullopt));
    EXPECT_THAT(ratings, testing::Each(InGroup(0)));
  }
}

TEST(Ratings, ADrawIsHalfAWin) {
  Evidence evidence;
  AddGames(evidence, 1, 0, 5, 5, 0);
  const double half = 200 * std::log10(3);
  EXPECT_THAT(ElosOf(Rate(evidence, 2, 0)), ElementsAre(About(-half), About(half)));
}

TEST(Ratings, AllWinsAreFiniteWithAPriorAndUnboundedWithout) {
  double former = 0;
  for (const int64_t games : {1LL, 10LL, 1000LL, 1'000'000'000'000LL}) {
    Evidence evidence;
    evidence.Add(std::array{Meeting{0, 1, games, static_cast<double>(games)}});
    const std::vector<Rating> ratings = Rate(evidence, 2);
    const double elo = ratings[0].elo.value();
    // The points that it was not expected to get are those that its made-up draw has cost.
    EXPECT_NEAR(static_cast<double>(games) * ScoreAt(-2 * elo), ScoreAt(elo) - 0.5, 1e-6);
    EXPECT_GT(elo, std::exchange(former, elo));
    EXPECT_THAT(ratings[1].elo, About(-elo));
    EXPECT_THAT(ratings[0].elo_95.value(), testing::AllOf(testing::Gt(100), testing::Lt(1000)));
    EXPECT_THAT(ElosOf(Rate(evidence, 2, 0)), ElementsAre(std::nullopt, std::nullopt));
    EXPECT_THAT(Rate(evidence, 2, 0), testing::Each(InGroup(1)));
  }
}

TEST(Ratings, AllDrawsAreLevelWithAnIntervalThatNarrows) {
  for (const double prior : {0.0, kDefaultPrior}) {
    double former = 1000;
    for (const int games : {1, 10, 1000}) {
      Evidence evidence;
      AddGames(evidence, 0, 1, 0, games, 0);
      const std::vector<Rating> ratings = Rate(evidence, 2, prior);
      EXPECT_THAT(ElosOf(ratings), ElementsAre(0, 0));
      const double width = ratings[0].elo_95.value();
      EXPECT_LT(width, std::exchange(former, width));
      // One win in so many games could well have been missed.
      EXPECT_GT(width, 200.0 / games);
    }
  }
}

TEST(Ratings, GroupsThatNeverMetAreNumberedAndEachHasAMeanOfZero) {
  Evidence evidence;
  AddGames(evidence, 0, 3, 3, 0, 1);
  AddGames(evidence, 1, 4, 1, 0, 9);
  const double some = 200 * std::log10(3);
  const std::vector<Rating> ratings = Rate(evidence, 5, 0);
  EXPECT_THAT(ratings, ElementsAre(InGroup(1), InGroup(2), InGroup(0), InGroup(1), InGroup(2)));
  EXPECT_THAT(ElosOf(ratings), ElementsAre(About(some), About(-2 * some), std::nullopt,
                                           About(-some), About(2 * some)));
}

TEST(Ratings, WithoutAPriorTheLargestBoundedSetIsRated) {
  Evidence evidence;
  AddGames(evidence, 0, 1, 4, 0, 0);
  AddGames(evidence, 2, 4, 4, 0, 0);
  AddGames(evidence, 4, 5, 1, 0, 1);
  for (int player = 1; player <= 3; ++player) AddGames(evidence, player, player % 3 + 1, 1, 0, 0);
  const auto none = std::nullopt;
  EXPECT_THAT(ElosOf(Rate(evidence, 6, 0)), ElementsAre(none, 0, 0, 0, none, none));
  AddGames(evidence, 5, 6, 0, 1, 0);
  EXPECT_THAT(ElosOf(Rate(evidence, 7, 0)), testing::Each(none));
}

TEST(Ratings, WhoeverIsUnboundedAtATableLeavesTheOthersAsTheyWouldBe) {
  Evidence with;
  Evidence without;
  for (int game = 0; game < 40; ++game) {
    const Meeting meeting{1, 2, 1, game < 30 ? 1.0 : 0.0};
    with.Add(std::array{Meeting{0, 1, 1, 1}, Meeting{0, 2, 1, 1}, meeting});
    without.Add(std::array{meeting});
  }
  const std::vector<Rating> ratings = Rate(with, 3, 0);
  const Rating alone = Rate(without, 3, 0)[1];
  EXPECT_EQ(ratings[0].elo, std::nullopt);
  EXPECT_THAT(ratings[1].elo, About(alone.elo.value()));
  EXPECT_THAT(ratings[1].elo_95, About(alone.elo_95.value()));
}

TEST(Ratings, ALongChainOfLopsidedResultsIsFittedExactly) {
  constexpr int kPlayers = 500;
  Evidence evidence;
  for (int player = 1; player < kPlayers; ++player) {
    evidence.Add(std::array{Meeting{player, player - 1, 101, 100}});
  }
  const std::vector<Rating> ratings = Rate(evidence, kPlayers, 0);
  for (int player = 0; player < kPlayers; ++player) {
    ASSERT_THAT(ratings[player].elo, About(800 * (player - (kPlayers - 1) / 2.0)));
  }
}

TEST(Ratings, IndependentGamesWithoutDrawsGiveTheTextbookInterval) {
  // Over several blocks of the inverse, and with few links and with all.
  constexpr int kPlayers = 300;
  Evidence star;
  Evidence all;
  for (int player = 1; player < kPlayers; ++player) {
    AddGames(star, 0, player, 10, 0, 10);
    for (int other = 0; other < player; ++other) AddGames(all, player, other, 1, 0, 1);
  }
  const auto ratio = [](const Rating& rating, double variance) {
    return rating.elo_95.value() / (kEloIn95 * std::sqrt(variance));
  };
  // Each lead over the centre has the variance 4 / 20, and the mean takes a part of each.
  const double of_centre = 0.2 * (kPlayers - 1) / kPlayers / kPlayers;
  const double of_others = of_centre + 0.2 * (1 - 2.0 / kPlayers);
  // A fit takes up some of the scatter, and here it has happened to take none.
  const double regained = std::sqrt((1 + 4.0 / 20) / (1 + 3.0 / 20));
  const std::vector<Rating> of_star = Rate(star, kPlayers, 0);
  const std::vector<Rating> of_all = Rate(all, kPlayers, 0);
  for (int player = 0; player < kPlayers; ++player) {
    ASSERT_NEAR(ratio(of_star[player], player == 0 ? of_centre : of_others), regained, 1e-6);
    ASSERT_NEAR(ratio(of_all[player], 2.0 * (kPlayers - 1) / kPlayers / kPlayers), 1, 0.002);
  }
}

TEST(Ratings, AGameThatIsCountedTwiceInOneObservationNarrowsNothing) {
  Evidence once;
  Evidence twice;
  for (int game = 0; game < 2000; ++game) {
    const double score = game % 3 == 0 ? 0 : 1;
    once.Add(std::array{Meeting{0, 1, 1, score}});
    twice.Add(std::array{Meeting{0, 1, 1, score}, Meeting{1, 0, 1, 1 - score}});
  }
  EXPECT_NEAR(Rate(twice, 2)[0].elo_95.value() / Rate(once, 2)[0].elo_95.value(), 1, 0.002);
}

TEST(Ratings, TheOrderOfResultsChangesNothingAndLikeResultsAreLevel) {
  std::vector<Meeting> games;
  for (int first = 0; first < 12; ++first) {
    for (int second = 0; second < first; ++second) {
      games.push_back({first, second, 1, first / 3 == second / 3 ? 0.5 : 1});
    }
  }
  Evidence forwards;
  Evidence backwards;
  for (size_t game = 0; game < games.size(); ++game) {
    forwards.Add({&games[game], 1});
    backwards.Add({&games[games.size() - 1 - game], 1});
  }
  const auto elos = ElosOf(Rate(forwards, 12));
  EXPECT_EQ(elos, ElosOf(Rate(backwards, 12)));
  for (int player = 0; player < 12; ++player) EXPECT_EQ(elos[player], elos[player / 3 * 3]);
}

TEST(Ratings, AGroupPastTheLimitHasRatingsWithoutIntervals) {
  constexpr int kPlayers = kMaxPlayersWithIntervals + 1;
  Evidence evidence;
  for (int player = 1; player < kPlayers; ++player) AddGames(evidence, 0, player, 3, 0, 1);
  AddGames(evidence, kPlayers, kPlayers + 1, 1, 0, 1);
  const std::vector<Rating> ratings = Rate(evidence, kPlayers + 2, 0);
  EXPECT_NEAR(ratings[0].elo.value() - ratings[1].elo.value(), 400 * std::log10(3), 1e-6);
  EXPECT_EQ(ratings[0].elo_95, std::nullopt);
  EXPECT_GT(ratings[kPlayers].elo_95, 0);
}

TEST(Evidence, GrowsWithWhoHasMetAndNotWithHowOften) {
  Evidence evidence;
  for (int game = 0; game < 1000; ++game) {
    evidence.Add(std::array{Meeting{game % 2, 1 - game % 2, 1 + game % 7, 1}});
    std::vector<Meeting> table = {{0, 1, 1, 1}, {2, 0, 1 + game % 5, 0.5}};
    if (game % 3 == 0) table.push_back({1, 2, 1, 0});
    evidence.Add(table);
  }
  evidence.Add({});
  evidence.Add(std::array{Meeting{4, 4, 1, 1}, Meeting{5, 6, 0, 0}});
  EXPECT_EQ(evidence.duels().size(), 1);
  EXPECT_EQ(evidence.circles().size(), 1);
}

TEST(CrossTable, CountsAnOpponentOnceForEachGame) {
  CrossTable table;
  table.Add(0, 1, 1);
  table.Add(0, 1, 0.5);
  table.Add(0, 2, {.games = 3, .score = 1});
  const std::vector<double> points = {2.5, 10, 100};
  EXPECT_EQ(table.Buchholz(0, points), 320);
  EXPECT_EQ(table.SonnebornBerger(0, points), 115);
  EXPECT_TRUE(table.Row(7).empty());
}

}  // namespace
}  // namespace odeon::ratings
