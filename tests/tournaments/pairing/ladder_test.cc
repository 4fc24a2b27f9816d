#include "odeon/services/tournaments/pairing/ladder.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>

#include "odeon/worlds/random.h"

namespace odeon::pairing {
namespace {

using testing::Each;

// Plays a ladder's tables on a clock of its own.
struct Club {
  Club(int seats, int players, int bots = 0) : seats(seats), ladder(seats) {
    for (int i = 0; i < players + bots; ++i) Add(/*leads=*/i < players);
  }

  void Add(bool leads) {
    climbers.push_back({.elo = 10.0 * std::ssize(climbers),
                        .present = true,
                        .room = leads ? 1 : 1000,
                        .leads = leads});
  }

  // Until so many more tables have ended. It forgets the counts from before.
  void Play(int count, int concurrency = 1000) {
    tables.assign(climbers.size(), 0);
    met.assign(climbers.size(), {});
    for (int i = 0; i < count; ++i) {
      for (const Table& table : ladder.Seat(climbers, concurrency - std::ssize(live))) Begin(table);
      ASSERT_LE(std::ssize(live), concurrency);
      ASSERT_FALSE(live.empty()) << "nobody plays";
      now = live.begin()->first;
      for (const int climber : live.begin()->second) ++climbers[climber].room;
      live.erase(live.begin());
    }
  }

  void Begin(const Table& table) {
    ASSERT_EQ(std::ssize(std::set(table.begin(), table.end())), seats);
    ASSERT_TRUE(std::ranges::any_of(table, [&](int one) { return climbers[one].leads; }));
    int64_t time = 500 + random.Below(1000);
    for (const int climber : table) {
      ASSERT_TRUE(climbers[climber].present);
      ASSERT_GE(--climbers[climber].room, 0);
      ++tables[climber];
      for (const int other : table) {
        if (other != climber) ++met[climber][other];
      }
      if (climber == slow) time *= 1000;
    }
    live.emplace(now + (std::ranges::count(table, quick) > 0 ? 1 : time), table);
  }

  int seats;
  Ladder ladder;
  std::vector<Climber> climbers;
  int quick = -1;
  int slow = -1;
  Random random{1};
  int64_t now = 0;
  std::multimap<int64_t, Table> live;
  std::vector<int> tables;
  std::vector<std::map<int, int>> met;
};

TEST(Ladder, OneWhoLosesAtOnceGetsABoundedShare) {
  for (const int bots : {0, 1, 20}) {
    for (const int room : {1, 1000}) {
      Club club(2, 10, bots);
      club.quick = 0;
      club.climbers[0] = {.elo = -2000, .present = true, .room = room};
      club.Play(2000);
      EXPECT_LT(club.tables[0], 1.5 * club.tables[5]) << bots << " bots, room for " << room;
    }
  }
}

TEST(Ladder, SoDoesSuchABuiltInBot) {
  Club club(2, 5, 1);
  club.quick = 5;
  club.Play(2000);
  EXPECT_GT(club.tables[5], 0);
  EXPECT_LT(club.tables[5], 2.2 * club.tables[2]);
}

TEST(Ladder, TheBoundHoldsHoweverFewPlay) {
  for (int players = 3; players <= 8; ++players) {
    Club club(2, players);
    club.quick = 0;
    club.Play(5000);
    EXPECT_LT(club.tables[0], 1.3 * 2 * 5000 / players) << players << " players";
  }
}

TEST(Ladder, LeavingAndComingBackGainsNoTables) {
  Ladder ladder(2);
  std::vector<Climber> climbers(5, {.present = true});
  climbers[4] = {.present = true, .room = 1000, .leads = false};
  climbers[0].room = 1;
  size_t tables = 0;
  for (int i = 0; i < 100; ++i) {
    climbers[0].present = i % 2 == 0;
    tables += ladder.Seat(climbers, 10).size();
  }
  EXPECT_EQ(tables, 4);
}

TEST(Ladder, NeitherANewcomerNorOneWhoReturnsHasABacklog) {
  Club club(2, 8);
  club.Play(100, /*concurrency=*/1);
  club.climbers[3].present = false;
  club.Play(1000, /*concurrency=*/1);
  club.climbers[3].present = true;
  club.Add(/*leads=*/true);
  club.Play(90, /*concurrency=*/1);
  EXPECT_THAT(club.tables, Each(testing::AllOf(testing::Ge(15), testing::Le(25))));
}

// Among four alone, one slow table looks just like one quick one, and the bound comes first.
TEST(Ladder, OneSlowClimberDoesNotStallTheOthers) {
  for (const auto& [players, bots] : {std::pair{2, 1}, {2, 5}, {4, 2}, {5, 0}, {6, 0}, {12, 0}}) {
    Club club(2, players, bots);
    club.slow = 0;
    club.Play(20'000);
    EXPECT_GT(club.tables[0], 1);
    EXPECT_GT(club.tables[1], 100 * club.tables[0]) << players << " players, " << bots << " bots";
  }
}

TEST(Ladder, AllPlayHoweverFewLead) {
  for (const int seats : {1, 2, 3, 5}) {
    for (int players = 1; players <= 6; ++players) {
      for (const int bots : {0, 1, 4, 50}) {
        if (players + bots < seats) continue;
        SCOPED_TRACE(testing::Message() << seats << " seats, " << players << " and " << bots);
        Club club(seats, players, bots);
        club.Play(200);
        for (int i = 0; i < players; ++i) EXPECT_GT(club.tables[i], 100 / players);
      }
    }
  }
  EXPECT_THAT(Ladder(2).Seat(Club(2, 0, 5).climbers, 10), testing::IsEmpty());
}

TEST(Ladder, PlayGoesOnWhileClimbersComeAndGo) {
  Random random(2);
  for (const int seats : {2, 3}) {
    Club club(seats, 6, seats - 1);
    for (int change = 0; change < 300; ++change) {
      for (int i = 0; i < 6; ++i) club.climbers[i].present = random.Below(2) == 0;
      club.climbers[random.Below(6)].present = true;
      club.climbers[random.Below(6)].elo = random.Below(100);
      club.quick = random.Below(6);
      ASSERT_NO_FATAL_FAILURE(club.Play(20));
    }
  }
}

TEST(Ladder, OpponentsAreNearInRatingAndChange) {
  for (const auto& [players, bots] : {std::pair{4, 0}, {3, 3}, {100, 0}}) {
    Club club(2, players, bots);
    club.Play(100 * players);
    double distance = 0;
    for (int climber = 0; climber < players; ++climber) {
      EXPECT_GE(std::ssize(club.met[climber]), 3 + bots * 2 / 3);
      for (const auto& [other, times] : club.met[climber]) {
        EXPECT_LT(times, 0.6 * club.tables[climber]) << players << ": " << climber << ", " << other;
        distance += std::abs(other - climber) * times / (1.0 * club.tables[climber] * players);
      }
    }
    // Drawn by lot, opponents among 100 would be 33 places apart.
    EXPECT_LT(distance, 6);
  }
}

}  // namespace
}  // namespace odeon::pairing
