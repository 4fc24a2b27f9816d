// Games that differ only in a secret must look the same to those who do not share it.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>

#include "games/table.h"
#include "odeon/engine/information_state.h"
#include "odeon/proto/compact.h"
#include "odeon/proto/plain.h"

namespace odeon {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::Not;

// All that a viewer would be sent after the latest step, in both encodings.
std::string Sent(const Table& table, int who) {
  v1::View whole;
  WritePlain(table.view(who), whole);
  v1::ViewChange change;
  WriteCompact(table.latest(who).change, change);
  return whole.DebugString() + change.DebugString() + testing::PrintToString(table.Events(who)) +
         (who >= 0 ? testing::PrintToString(table.Moves(who)) : "");
}

int64_t CardOf(const Table& table, int seat) {
  return table.view(Viewer::kReferee).Get("player", "card", seat + 1).value();
}

TEST(Secrets, AFoldedHandOfKuhnPokerShowsEachSeatItsOwnCardOnly) {
  std::set<std::pair<int64_t, int64_t>> deals;
  std::map<int, std::set<std::string>> histories;
  for (uint64_t seed = 0; seed < 40; ++seed) {
    Table table(TestGame("kuhn_poker"), seed);
    deals.emplace(CardOf(table, 0), CardOf(table, 1));
    std::map<int, std::string> sent;
    for (const int who : table.everyone()) sent[who] = Sent(table, who);
    for (const char* move : {"pass", "bet", "pass"}) {
      table.PlayInTurn({move});
      for (const int who : table.everyone()) sent[who] += Sent(table, who);
    }
    for (const int who : table.everyone()) histories[who].insert(sent[who]);
  }
  ASSERT_EQ(deals.size(), 6);
  EXPECT_EQ(histories[Viewer::kReferee].size(), 6);
  EXPECT_EQ(histories[0].size(), 3);
  EXPECT_EQ(histories[1].size(), 3);
  EXPECT_EQ(histories[Viewer::kPublic].size(), 1);
}

TEST(Secrets, AShowdownRevealsBothCardsWithoutWritingThem) {
  Table table(TestGame("kuhn_poker"));
  EXPECT_EQ(table.view(0).Get("player", "card", 2), std::nullopt);
  table.PlayInTurn({"bet", "bet"});
  EXPECT_EQ(table.view(0).Get("player", "card", 2), CardOf(table, 1));
  EXPECT_EQ(table.view(Viewer::kPublic).Get("player", "card", 1), CardOf(table, 0));
}

TEST(Secrets, HiddenMovesLeaveNoTraceNotEvenOfTheirNumber) {
  Table still(TestGame("smuggler"));
  Table restless = still;
  InformationState guard;
  for (const char* move : {"sneak left", "sneak left", "sneak right"}) {
    restless.PlayInTurn({move});
    EXPECT_FALSE(restless.latest(0).empty());
    EXPECT_TRUE(restless.latest(1).empty());
    EXPECT_TRUE(restless.latest(Viewer::kPublic).empty());
    guard.Observe(restless.latest(1));
  }
  EXPECT_EQ(guard.key(), InformationState().key());
  for (const char* move : {"hide", "search 5"}) {
    still.PlayInTurn({move});
    restless.PlayInTurn({move});
    EXPECT_EQ(Sent(still, 1), Sent(restless, 1));
  }
}

Table InTheFirstCave(uint64_t seed = 0) {
  Table table(TestGame("caves"), seed);
  table.Step();
  return table;
}

TEST(Secrets, BeingsThatComeUnseenChangeNoRowIdOrMoveOfAViewer) {
  for (uint64_t seed = 0; seed < 10; ++seed) {
    Table quiet = InTheFirstCave(seed);
    Table busy = quiet;
    for (const char* move : {"wait", "drop", "drop", "take 1", "drop", "walk right"}) {
      quiet.Play({{0, move}, {1, "wait"}});
      busy.Play({{0, move}, {1, "drop"}});
      ASSERT_EQ(Sent(quiet, 0), Sent(busy, 0));
      ASSERT_EQ(Sent(quiet, Viewer::kPublic), Sent(busy, Viewer::kPublic));
    }
    const auto last_dropped = [](const Table& table) {
      return table.view(Viewer::kReferee).Get("explorer", "dropped", 1);
    };
    EXPECT_NE(last_dropped(quiet), last_dropped(busy));
  }
}

TEST(Secrets, ABeingThatComesBackIntoSightIsANewOne) {
  Table table = InTheFirstCave();
  table.Play({{0, "drop"}});
  const auto dropped = [&] { return table.view(0).Get("explorer", "dropped", 1).value(); };
  const auto id = [&] { return table.view(0).Get("gem", "id", static_cast<int>(dropped())); };
  const auto first_id = id();
  table.Play({{0, "walk right"}});
  EXPECT_EQ(id(), first_id);
  table.Play({{0, "walk right"}});
  EXPECT_EQ(dropped(), 0);
  EXPECT_THAT(table.view(0).notes(), IsEmpty());
  table.Play({{0, "walk left"}});
  EXPECT_GT(id(), first_id);
  EXPECT_THAT(table.view(0).notes(), Not(IsEmpty()));
}

TEST(Secrets, AnEventNamesADestroyedBeingAsTheViewerKnewIt) {
  Table table = InTheFirstCave();
  table.Play({{0, "drop"}});
  const int row = static_cast<int>(table.view(0).Get("explorer", "dropped", 1).value());
  const int64_t id = table.view(0).Get("gem", "id", row).value();
  table.Play({{0, "take " + std::to_string(row)}});
  EXPECT_THAT(table.Events(0), ElementsAre("took gem=#" + std::to_string(id)));
  EXPECT_THAT(table.Events(1), IsEmpty());
}

TEST(Secrets, ThePublicSeesTheTilesThatAllSeatsSee) {
  Table table = InTheFirstCave();
  EXPECT_EQ(table.view(0).Terrain().size(), 4);
  EXPECT_EQ(table.view(Viewer::kReferee).Terrain().size(), 20);
  EXPECT_THAT(table.view(Viewer::kPublic).Terrain(), IsEmpty());
  table.Play({{0, "walk right"}, {1, "walk left"}});
  table.Play({{1, "walk up"}});
  EXPECT_THAT(table.view(Viewer::kPublic).Terrain(), ElementsAre(std::pair(Place{2, 1}, 0)));
}

TEST(Secrets, ATeamSharesWhatOthersDoNotSee) {
  Table table(TestGame("scramble"));
  table.Play({{0, "grab 3"}, {1, "grab 1"}});
  EXPECT_EQ(table.view(2).Get("player", "loot", 1), 3);
  EXPECT_EQ(table.view(1).Get("player", "loot", 1), std::nullopt);
  EXPECT_THAT(table.Events(2), ElementsAre("grabbed player=north pile=3"));
  EXPECT_THAT(table.Events(Viewer::kPublic), IsEmpty());
  EXPECT_THAT(table.Events(Viewer::kReferee), Contains("grabbed player=east pile=1"));
}

std::vector<int64_t> Prizes(uint64_t seed, uint64_t style) {
  std::vector<int64_t> prizes;
  FastChance luck(style);
  for (Table table(TestGame("goofspiel"), seed); !table.over(); table.Step(table.Pick(luck))) {
    prizes.push_back(table.view(0).Get("scene", "prize").value());
  }
  return prizes;
}

TEST(Deals, OneSeedGivesTheSameDealWhateverIsPlayed) {
  for (uint64_t seed = 0; seed < 10; ++seed) {
    const std::vector<int64_t> prizes = Prizes(seed, 0);
    EXPECT_EQ(std::set(prizes.begin(), prizes.end()).size(), 13);
    EXPECT_EQ(prizes, Prizes(seed, 1));
    EXPECT_NE(prizes, Prizes(seed + 1, 0));
  }
}

}  // namespace
}  // namespace odeon
