#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <map>
#include <set>

#include "odeon/services/tournaments/pairing/balanced_tables.h"
#include "odeon/services/tournaments/pairing/berger.h"
#include "odeon/services/tournaments/pairing/bracket.h"
#include "outside_data.h"

namespace odeon::pairing {
namespace {

using testing::Each;
using testing::ElementsAre;

std::vector<int> Sittings(int players, const std::vector<Table>& tables) {
  std::vector<int> sittings(players);
  for (const Table& table : tables) {
    for (const int player : table) ++sittings.at(player);
  }
  return sittings;
}

// The fewest and the most tables that two players share.
std::pair<int, int> Meetings(int players, const std::vector<Table>& tables) {
  std::vector<int> met(players * players);
  for (const Table& table : tables) {
    for (const int a : table) {
      for (const int b : table) ++met[a * players + b];
    }
  }
  std::pair<int, int> range = {met[1], met[1]};
  for (int a = 0; a < players; ++a) {
    for (int b = 0; b < a; ++b) {
      range = {std::min(range.first, met[a * players + b]),
               std::max(range.second, met[a * players + b])};
    }
  }
  return range;
}

using PublishedBerger = OutsideDataTest;

TEST_F(PublishedBerger, HoldsBoardForBoardAndForOnePlayerFewer) {
  std::map<std::pair<int, int>, std::vector<Table>> rounds;
  for (Row row : ReadRows("tournament/berger.tsv")) {
    auto& tables = rounds[{std::stoi(row["players"]), std::stoi(row["round"]) - 1}];
    tables.push_back({std::stoi(row["white"]) - 1, std::stoi(row["black"]) - 1});
    ASSERT_EQ(tables.size(), std::stoul(row["board"]));
  }
  ASSERT_EQ(rounds.size(), 3 + 5 + 7);
  for (auto [key, tables] : rounds) {
    EXPECT_EQ(BergerRound(key.first, key.second), tables);
    tables.erase(tables.begin());
    EXPECT_EQ(BergerRound(key.first - 1, key.second), tables);
  }
}

TEST(Berger, AllMeetOnceAndSitFirstInHalfOfTheirGames) {
  EXPECT_EQ(BergerRounds(1), 0);
  for (int players = 2; players <= 31; ++players) {
    std::vector<Table> all;
    std::vector<int> lead(players);
    for (int round = 0; round < BergerRounds(players); ++round) {
      const std::vector<Table> tables = BergerRound(players, round);
      EXPECT_THAT(Sittings(players, tables), Each(testing::Le(1)));
      EXPECT_EQ(BergerRound(players, round + BergerRounds(players)), tables);
      for (const Table& table : tables) ++lead[table[0]], --lead[table[1]];
      all.insert(all.end(), tables.begin(), tables.end());
    }
    EXPECT_EQ(Meetings(players, all), std::pair(1, 1));
    EXPECT_THAT(lead, Each(testing::AnyOf(-1, 0, 1)));
  }
}

TEST(Bracket, TheBestSeedsGetTheByes) {
  EXPECT_THAT(Bracket(1), ElementsAre(0));
  EXPECT_THAT(Bracket(6), ElementsAre(0, std::nullopt, 3, 4, 1, std::nullopt, 2, 5));
}

TEST(Bracket, IfFavouritesWinEachRoundKeepsTheBetterHalf) {
  for (const int players : {2, 3, 5, 16, 17, 100, 2000}) {
    std::vector<std::optional<int>> places = Bracket(players);
    ASSERT_EQ(places.size(), std::bit_ceil(static_cast<unsigned>(players)));
    EXPECT_EQ(std::ssize(places) - std::ranges::count(places, std::optional<int>()), players);
    while (places.size() > 1) {
      std::vector<std::optional<int>> winners;
      for (size_t i = 0; i < places.size(); i += 2) {
        winners.emplace_back(
            std::min(places[i].value_or(players), places[i + 1].value_or(players)));
      }
      EXPECT_EQ(std::set(winners.begin(), winners.end()).size(), winners.size());
      EXPECT_EQ(std::ranges::max(winners), std::ssize(winners) - 1);
      places = winners;
    }
  }
}

// Checks what holds of every schedule.
std::vector<Table> Checked(int players, int seats, int most_each) {
  SCOPED_TRACE(testing::Message() << players << " players, " << seats << " seats, " << most_each);
  std::vector<Table> tables = BalancedTables(players, seats, most_each);
  EXPECT_EQ(std::ssize(tables), CountBalancedTables(players, seats, most_each));
  std::vector<const Table*> latest(players);
  int faults = 0;
  for (const Table& table : tables) {
    faults += std::ssize(table) != seats;
    for (const int player : table) faults += std::exchange(latest.at(player), &table) == &table;
  }
  EXPECT_EQ(faults, 0);
  const std::vector<int> sittings = Sittings(players, tables);
  EXPECT_THAT(sittings, Each(sittings[0]));
  EXPECT_GT(sittings[0], 0);
  EXPECT_LE(sittings[0], std::max(most_each, seats));
  return tables;
}

TEST(BalancedTables, AllSitEquallyOftenAtAnySize) {
  for (int players = 1; players <= 9; ++players) {
    for (int seats = 1; seats <= players; ++seats) {
      for (const int most_each : {1, 5, 100}) Checked(players, seats, most_each);
    }
  }
  Checked(2000, 1, 100);
  Checked(499, 256, 100);
  Checked(300, 299, 100);
}

TEST(BalancedTables, AreAllThatCanBeFormedWhereThoseAreFewEnough) {
  std::set<std::set<int>> different;
  for (const Table& table : Checked(9, 4, 56)) different.emplace(table.begin(), table.end());
  EXPECT_EQ(different.size(), 126);
  EXPECT_EQ(Checked(9, 4, 55).size(), 9 * 52 / 4);
  EXPECT_EQ(BalancedTables(9, 4, 55), BalancedTables(9, 4, 55));
  EXPECT_EQ(CountBalancedTables(2000, 1000, 2'000'000'000), 4'000'000'000);
}

TEST(BalancedTables, AnyTwoMeetAboutEquallyOften) {
  // With 30 at tables of 6, any two meet 17.2 times on average.
  for (const auto& [players, seats, each, spread] : {std::array{7, 3, 3, 2},
                                                     {16, 3, 100, 2},
                                                     {12, 4, 100, 2},
                                                     {30, 6, 100, 3},
                                                     {50, 4, 10, 2}}) {
    const auto [fewest, most] = Meetings(players, Checked(players, seats, each));
    EXPECT_LE(most - fewest, spread) << players << " players, " << seats << " seats";
  }
  EXPECT_EQ(Meetings(102, Checked(102, 2, 99)), std::pair(0, 1));
  EXPECT_EQ(Meetings(2000, Checked(2000, 3, 100)), std::pair(0, 1));
}

TEST(BalancedTables, TheFirstTablesShareNobody) {
  for (const auto& [players, seats] : {std::pair{12, 3}, {10, 2}, {41, 4}}) {
    std::vector<Table> tables = BalancedTables(players, seats, 100);
    tables.resize(players / seats);
    EXPECT_THAT(Sittings(players, tables), Each(testing::Le(1)));
  }
}

}  // namespace
}  // namespace odeon::pairing
