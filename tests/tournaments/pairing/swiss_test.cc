#include "odeon/services/tournaments/pairing/swiss.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "odeon/worlds/random.h"

namespace odeon::pairing {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::Field;
using Players = std::vector<SwissPlayer>;

Players WithPoints(const std::vector<double>& points) {
  Players players;
  for (const double each : points) players.push_back({.points = each});
  return players;
}

void Meet(Players& players, int a, int b) {
  players[a].opponents.push_back(b);
  players[b].opponents.push_back(a);
}

std::vector<Table> WithoutSeats(SwissRound round) {
  for (Table& table : round.tables) std::ranges::sort(table);
  return round.tables;
}

// Pairs a round of single games, checks that all are in it, and plays it at random.
SwissRound Play(Players& players, int rounds_after, Random& random) {
  SwissRound round = PairSwiss(players, rounds_after);
  std::vector<int> places(players.size());
  int repeats = 0;
  for (const Table& table : round.tables) {
    repeats += std::ranges::count(players[table[0]].opponents, table[1]) > 0;
    Meet(players, table[0], table[1]);
    const double score = random.Below(3) / 2.0;
    for (const int seat : {0, 1}) {
      SwissPlayer& player = players[table[seat]];
      player.points += seat == 0 ? score : 1 - score;
      player.first_seat_lead += seat == 0 ? 1 : -1;
      player.was_first = seat == 0;
      ++places[table[seat]];
    }
  }
  if (round.bye)
    ++places[*round.bye], ++players[*round.bye].free_rounds, ++players[*round.bye].points;
  EXPECT_THAT(places, Each(1));
  EXPECT_EQ(round.repeats, repeats);
  return round;
}

// The fewest earlier meetings of any pairing of those in `waiting`, by trying all.
int FewestMeetings(const Players& players, std::vector<int> waiting) {
  if (waiting.empty()) return 0;
  const SwissPlayer& player = players[waiting.back()];
  waiting.pop_back();
  int fewest = std::numeric_limits<int>::max();
  for (const int other : waiting) {
    std::vector<int> rest = waiting;
    std::erase(rest, other);
    fewest = std::min<int>(
        fewest, std::ranges::count(player.opponents, other) + FewestMeetings(players, rest));
  }
  return fewest;
}

TEST(Swiss, TheTopHalfMeetsTheBottomHalfWithSeatsInTurn) {
  EXPECT_THAT(PairSwiss(Players(8), 2).tables,
              ElementsAre(Table{0, 4}, Table{5, 1}, Table{2, 6}, Table{7, 3}));
  EXPECT_THAT(PairSwiss({}, 2).tables, testing::IsEmpty());
  EXPECT_EQ(PairSwiss(Players(1), 2).bye, 0);
}

TEST(Swiss, TheLastOfAnOddGroupMeetsTheFirstOfTheNext) {
  EXPECT_THAT(WithoutSeats(PairSwiss(WithPoints({0, 1, 0, 1, 0, 1, 0, 0}), 0)),
              ElementsAre(Table{1, 3}, Table{0, 5}, Table{2, 6}, Table{4, 7}));
}

TEST(Swiss, PointsMayBeAnyNumbers) {
  const double most = std::numeric_limits<double>::infinity();
  EXPECT_THAT(WithoutSeats(PairSwiss(WithPoints({-1e300, most, 0.001, NAN, 1e300, 0.002}), 0)),
              ElementsAre(Table{1, 4}, Table{2, 5}, Table{0, 3}));
  EXPECT_THAT(WithoutSeats(PairSwiss(WithPoints({0.3, 0.3, 0.1 + 0.2, 0.1 + 0.2}), 0)),
              ElementsAre(Table{0, 2}, Table{1, 3}));
}

TEST(Swiss, SeatsOutweighTheHalvesAndALeadOfThreeOutweighsPoints) {
  Players players(4);
  for (const int i : {0, 1, 2, 3}) players[i].first_seat_lead = i % 2 == 0 ? 1 : -1;
  EXPECT_THAT(PairSwiss(players, 0).tables, ElementsAre(Table{3, 0}, Table{1, 2}));
  players[0].points = players[2].points = 1;
  EXPECT_THAT(WithoutSeats(PairSwiss(players, 0)), ElementsAre(Table{0, 2}, Table{1, 3}));
  players[0].first_seat_lead = players[2].first_seat_lead = 2;
  EXPECT_THAT(PairSwiss(players, 0).tables, Each(ElementsAre(testing::AnyOf(1, 3), testing::_)));
}

TEST(Swiss, TheByeGoesToTheLowestWhoHasMissedNoRoundAndCanBeSpared) {
  Players players = WithPoints({1, 0, 2, 1, 2});
  EXPECT_EQ(PairSwiss(players, 0).bye, 1);
  players[1].free_rounds = 1;
  EXPECT_EQ(PairSwiss(players, 0).bye, 3);
  for (const int other : {0, 1, 4}) Meet(players, 2, other);
  players[0].opponents.push_back(-1);
  const SwissRound round = PairSwiss(players, 0);
  EXPECT_EQ(round.bye, 0);
  EXPECT_EQ(round.repeats, 0);
}

TEST(Swiss, AsManyRoundsAsARoundRobinHaveNoRepeatAndNoSecondBye) {
  Random random(1);
  for (const auto& [size, tournaments] :
       {std::pair{5, 30}, {6, 100}, {7, 100}, {8, 500}, {10, 50}, {13, 10}, {20, 5}, {40, 1}}) {
    for (int tournament = 0; tournament < tournaments; ++tournament) {
      Players players(size);
      for (int after = size - 2 + size % 2; after >= 0; --after) {
        ASSERT_EQ(Play(players, after, random).repeats, 0) << size << " players";
      }
      ASSERT_THAT(players, Each(Field(&SwissPlayer::free_rounds, size % 2)));
    }
  }
}

TEST(Swiss, WhereRepeatsCannotBeAvoidedTheyAreFewest) {
  Random random(2);
  int early_repeats = 0;
  for (int tournament = 0; tournament < 60; ++tournament) {
    Players players(8);
    for (int number = 1; number <= 10; ++number) {
      const Players before = players;
      const SwissRound round = Play(players, 0, random);
      int meetings = 0;
      for (const Table& table : round.tables) {
        meetings += std::ranges::count(before[table[0]].opponents, table[1]);
      }
      ASSERT_EQ(meetings, FewestMeetings(before, {0, 1, 2, 3, 4, 5, 6, 7}));
      if (number <= 7) early_repeats += round.repeats;
    }
  }
  EXPECT_GT(early_repeats, 0) << "without looking ahead, some field should run out of pairings";
}

TEST(Swiss, ALargeFieldMeetsLikePointsInBalancedSeats) {
  Random random(3);
  Players players(201);
  for (int after = 10; after >= 0; --after) {
    const Players before = players;
    const SwissRound round = Play(players, after, random);
    EXPECT_EQ(round.repeats, 0);
    EXPECT_EQ(before[round.bye.value()].free_rounds, 0);
    EXPECT_GE(std::ranges::count_if(round.tables,
                                    [&](const Table& table) {
                                      return before[table[0]].points == before[table[1]].points;
                                    }),
              85);
    for (const SwissPlayer& player : players) ASSERT_LE(std::abs(player.first_seat_lead), 2);
  }
}

}  // namespace
}  // namespace odeon::pairing
