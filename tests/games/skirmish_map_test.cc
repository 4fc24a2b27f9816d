// Skirmish's map: its fog, its updaters, and those who come and go.

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <odeon/testing.h>

#include "games/skirmish_ground.h"
#include "odeon/engine/drawing.h"

namespace odeon {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::Gt;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Lt;
using ::testing::SizeIs;
using ::testing::StartsWith;

int ScoreCells(const Ground& ground) {
  const Schema& schema = ground.game().schema();
  const AttributeSchema& kind = *schema.FindAttribute(*schema.FindKind("item"), "kind");
  const View& all = ground.view(Viewer::kReferee);
  return std::ranges::count_if(all.Rows(kind.kind), [&](int row) {
    return schema.ValueText(kind.domain, *all.Get(kind, row)) == "score";
  });
}

TEST(SkirmishFog, ShowsAllToTwoCellsOnlyThatCellsExistAtThreeAndNothingBeyond) {
  const Ground ground({.avatars = {{0, 0}, {2, 2}, {3, 0}},
                       .items = {{"score", {-2, 0}}, {"score", {0, 3}}},
                       .obstacles = {{1, 0}, {-3, 0}, {4, 0}}});
  EXPECT_THAT(Draw(ground.view(0)), StartsWith("terrain from 12,12:\n"
                                               "???????\n"
                                               "?....@?\n"
                                               "?.....?\n"
                                               "?$.@#.?\n"
                                               "?.....?\n"
                                               "?.....?\n"
                                               "???????\nturn 0"));
  EXPECT_EQ(ground.Count("avatar", 0), 2);
  EXPECT_EQ(ground.Count("item", 0), 1);
  EXPECT_THAT(ground.Moves(0), SizeIs(1 + 4 + 4 + 1 + 10));
}

TEST(SkirmishFog, WhatLiesBeyondItChangesNothingThatASeatGets) {
  Ground one({.avatars = {{0, 0}, {9, 9}}, .items = {{"health", {0, 4}}}, .obstacles = {{3, 3}}});
  Ground other({.avatars = {{0, 0}, {-7, 3}}, .items = {{"key", {-3, 0}}}, .obstacles = {{5, 5}}});
  one.Turn({"wait", "N"});
  other.Turn({"wait", "xN"});
  EXPECT_TRUE(std::ranges::equal(one.view(0).cells(), other.view(0).cells()));
  EXPECT_EQ(one.Events(0), other.Events(0));
}

TEST(SkirmishFog, OnAVastMapEvenTheRefereeGetsOnlyWhatASeatSees) {
  const Ground ground({.avatars = {{0, 0}, {100, 0}}, .size = 1000});
  EXPECT_THAT(ground.view(Viewer::kReferee).Terrain(), SizeIs(2 * 49));
  EXPECT_THAT(Ground({.avatars = {{0, 0}}}).view(Viewer::kReferee).Terrain(), SizeIs(31 * 31));
}

TEST(SkirmishUpdaters, AMapOfElevenStaysForSevenAndGrowsForEight) {
  Ground ground(
      {.obstacles = {{5, 5}}, .settings = {{"seats", "8"}, {"start", "empty"}}, .size = 11});
  for (int seat = 0; seat < 7; ++seat) ground.Step({{seat, kJoin}});
  ground.Turn();
  EXPECT_EQ(ground.state().bounds(), (Area{1, 1, 12, 12}));
  ground.Step({{7, kJoin}});
  for (int turn = 0; turn < 3; ++turn) {
    ground.Turn();
    EXPECT_EQ(ground.state().bounds(), (Area{0, 0, 13, 13}));
  }
  const auto tiles = ground.view(Viewer::kReferee).Terrain();
  EXPECT_EQ(std::ranges::count(tiles, kFloor, &std::pair<Place, Tile>::second), 13 * 13 - 1);
  EXPECT_EQ(ground.view(Viewer::kReferee).TileAt({11, 1}), kWall);
}

TEST(SkirmishUpdaters, ScoreCellsAreToppedUpAndOneInTwentyVanishes) {
  Ground ground({.settings = {{"seats", "21"},
                              {"score_percent", "50"},
                              {"score_vanishes", "0.05"},
                              {"turns", "400"}}});
  while (!ground.over()) {
    ground.Turn();
    ASSERT_EQ(ScoreCells(ground), 11);
  }
  int64_t made = 0;
  const View& all = ground.view(Viewer::kReferee);
  for (const int row : all.Rows(*all.schema().FindKind("item"))) {
    made = std::max(made, *all.Get("item", "id", row));
  }
  // 11 at first, and 399 turns of 11 chances: 230, give or take 14.
  EXPECT_THAT(made, AllOf(Gt(180), Lt(280)));
}

TEST(SkirmishUpdaters, EachMissingPickupHasOneChanceInTen) {
  Ground ground({.settings = {{"seats", "501"}, {"pickup_percent", "120"}}, .size = 101});
  ground.Turn();
  // 602 are missing: 60, give or take 7.
  EXPECT_THAT(ground.Count("item"), AllOf(Gt(35), Lt(85)));
  Ground small({.settings = {{"seats", "3"}, {"pickup_percent", "120"}}});
  while (!small.over()) small.Turn();
  EXPECT_EQ(small.Count("item"), 4);
  EXPECT_EQ(ScoreCells(small), 0);
}

TEST(SkirmishRoster, OnAFullMapANewcomerWaitsUntilSomeoneLeaves) {
  Ground ground(
      {.settings = {{"seats", "6"}, {"start", "empty"}, {"cells_per_avatar", "0"}}, .size = 2});
  EXPECT_EQ(ground.phase(), Phase::kAwaitingSeats);
  for (const int seat : {0, 1, 2, 3, 5, 4}) ground.Step({{seat, kJoin}});
  ground.Turn();
  EXPECT_EQ(ground.Count("avatar"), 4);
  EXPECT_THAT(ground.Moves(5), IsEmpty());
  ground.Step({{1, kLeave}});
  EXPECT_THAT(ground.Events(5), ElementsAre("spawned"));
  EXPECT_THAT(ground.Moves(4), IsEmpty());
  EXPECT_THAT(ground.view(1).Terrain(), IsEmpty());
}

TEST(SkirmishRoster, OneWhoLeavesLosesAllAndComesBackLastInOrder) {
  Ground ground({.avatars = {{0, 0}, {2, 0}},
                 .items = {{"score", {0, 0}}},
                 .settings = {{"mode", "sequential"}}});
  ground.Turn();
  EXPECT_THAT(ground.returns(), ElementsAre(1, 0));
  ground.Step({{0, kLeave}});
  EXPECT_THAT(ground.returns(), ElementsAre(0, 0));
  ground.Step({{0, kJoin}});
  EXPECT_EQ(ground.view(0).Get("scene", "turn"), 1);
  ground.Turn({"E", "W"});
  EXPECT_EQ(ground.Places(), (std::vector<Place>{{0, 0}, {1, 0}}));
}

TEST(Skirmish, EndsAtItsTurnLimitOrNever) {
  Ground limited({.avatars = {{0, 0}}, .settings = {{"turns", "3"}}});
  Ground endless({.avatars = {{0, 0}}, .settings = {{"turns", "0"}}});
  for (int turn = 0; turn < 3; ++turn) limited.Turn();
  for (int turn = 0; turn < 300; ++turn) endless.Turn();
  EXPECT_EQ(limited.phase(), Phase::kFinished);
  EXPECT_EQ(endless.phase(), Phase::kPlaying);
}

TEST(Skirmish, EachMatchHasAMapOfItsOwnWithATenthOfObstacles) {
  Table one(TestGame("skirmish"), 1);
  Table other(TestGame("skirmish"), 2);
  one.Step();
  other.Step();
  EXPECT_NE(one.state().world().digest(), other.state().world().digest());
  EXPECT_EQ(one.state().bounds(), (Area{0, 0, 31, 31}));
  EXPECT_EQ(one.state().world().passable(), 31 * 31 - 96);
}

GivenWorld Generated(const std::string& kind, const Settings& settings = {}) {
  Random random(1);
  const Generator generator =
      BuildGenerator(*TestGames().FindGenerator(kind).value(), settings).value();
  return GivenWorld::Of({std::make_shared<const World>(generator.make(random, {}))});
}

TEST(Skirmish, ConformsInACrowdInSequenceAndOnOtherWorlds) {
  const Catalogue games = TestGames();
  const GameDefinition& game = *games.Find("skirmish").value();
  const Settings crowd = {
      {"turns", "100"}, {"seats", "9"},
      {"width", "4"},   {"height", "3"},
      {"health", "1"},  {"interactables", "mine: range=2, health=-1, attack=2, turns=3"}};
  EXPECT_TRUE(Conforms(game, crowd, {.games = 3}));
  EXPECT_TRUE(
      Conforms(game, {{"seats", "5"}, {"mode", "sequential"}, {"width", "5"}}, {.games = 3}));
  for (const char* kind : {"maze", "planet"}) {
    EXPECT_TRUE(Conforms(game, {{"seats", "4"}}, {.games = 2, .world = Generated(kind)}));
  }
  const auto speck = std::make_shared<const World>(
      WorldParts{.width = 1, .height = 2, .wraps = true, .tiles = {kFloor, kFloor}});
  EXPECT_TRUE(Conforms(game, {{"seats", "3"}}, {.games = 2, .world = GivenWorld::Of({speck})}));
}

TEST(Skirmish, SaysWhichWorldsItCannotUse) {
  const auto refusal = [](const std::string& game, const GivenWorld& world) {
    const absl::Status status = TestGames().Build(game, 0, {}, world).status();
    EXPECT_TRUE(absl::IsInvalidArgument(status));
    return std::string(status.message());
  };
  const auto hexagons = std::make_shared<const World>(
      WorldParts{.shape = World::Shape::kHexagonal, .width = 1, .height = 1, .tiles = {kFloor}});
  EXPECT_EQ(refusal("skirmish", GivenWorld::Of({hexagons})),
            "skirmish is played on an orthogonal grid, and this world is a hexagonal grid");
  EXPECT_THAT(refusal("skirmish", Generated("network")), HasSubstr("this world is a network"));
  EXPECT_EQ(refusal("chess", Generated("maze")), "chess is played in no world");
}

}  // namespace
}  // namespace odeon
