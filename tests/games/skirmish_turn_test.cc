// What one turn of skirmish does.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "games/skirmish_ground.h"

namespace odeon {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::Not;

using Places = std::vector<Place>;
using Actions = std::vector<std::string>;

// The outcome must not depend on who joined first, so every order is tried.
void ExpectMoves(const Places& starts, const Actions& actions, const Places& ends) {
  std::vector<int> order(starts.size());
  std::iota(order.begin(), order.end(), 0);
  const auto ordered = [&](const auto& items) {
    auto all = items;
    for (size_t i = 0; i < order.size(); ++i) all[i] = items[order[i]];
    return all;
  };
  do {
    Ground ground({.avatars = ordered(starts)});
    ground.Turn(ordered(actions));
    EXPECT_EQ(ground.Places(), ordered(ends));
  } while (std::ranges::next_permutation(order).found);
}

void ExpectNobodyMoves(const Places& starts, const Actions& actions) {
  ExpectMoves(starts, actions, starts);
}

std::vector<std::string> FailureOf(const std::string& action, const std::string& cause) {
  return {"failed action=" + action + " cause=" + cause};
}

TEST(SkirmishMoves, ALineAdvancesTogether) {
  ExpectMoves({{0, 0}, {1, 0}, {2, 0}, {3, 0}, {4, 0}}, Actions(5, "E"),
              {{1, 0}, {2, 0}, {3, 0}, {4, 0}, {5, 0}});
}

TEST(SkirmishMoves, ALineStopsBehindOneWhoWaits) {
  ExpectNobodyMoves({{0, 0}, {1, 0}, {2, 0}}, {"E", "E", "wait"});
}

TEST(SkirmishMoves, NeitherOfTwoGetsOneCell) { ExpectNobodyMoves({{0, 0}, {2, 0}}, {"E", "W"}); }

TEST(SkirmishMoves, TwoCannotSwap) { ExpectNobodyMoves({{0, 0}, {1, 0}}, {"E", "W"}); }

TEST(SkirmishMoves, ALineStopsBehindAContestedCell) {
  ExpectNobodyMoves({{0, 0}, {1, 0}, {2, 0}, {4, 0}}, {"E", "E", "E", "W"});
}

TEST(SkirmishMoves, ARingDoesNotTurn) {
  ExpectNobodyMoves({{0, 1}, {1, 1}, {1, 0}, {0, 0}}, {"E", "S", "W", "N"});
}

TEST(SkirmishMoves, NorDoesARingWithATail) {
  ExpectNobodyMoves({{0, 1}, {1, 1}, {2, 1}, {2, 0}, {1, 0}}, {"E", "E", "S", "W", "N"});
}

TEST(SkirmishMoves, ACellThatIsLeftCanStillBeContested) {
  ExpectMoves({{0, 0}, {1, 1}, {1, 0}}, {"E", "S", "E"}, {{0, 0}, {1, 1}, {2, 0}});
}

TEST(SkirmishMoves, TwoApproachUntilOneCellIsBetweenThem) {
  Ground ground({.avatars = {{0, 0}, {4, 0}}});
  ground.Turn({"E", "W"});
  ground.Turn({"E", "W"});
  EXPECT_EQ(ground.Places(), (Places{{1, 0}, {3, 0}}));
}

TEST(SkirmishMoves, TheEdgesOfAnEvenMapHold) {
  Ground ground({.avatars = {{0, 25}, {-24, 0}}, .size = 50});
  ground.Turn({"N", "W"});
  EXPECT_EQ(ground.Places(), (Places{{0, 25}, {-24, 0}}));
  EXPECT_EQ(ground.Events(0), FailureOf("move", "off_the_map"));
}

TEST(SkirmishMoves, APlanetHasNoEdges) {
  Ground ground({.avatars = {{0, 15}, {-15, 0}, {15, 1}}, .wraps = true});
  EXPECT_EQ(ground.Count("avatar", 1), 2);
  EXPECT_EQ(ground.view(1).Terrain().size(), 49);
  ground.Turn({"N", "W"});
  EXPECT_EQ(ground.Places(), (Places{{0, -15}, {15, 0}, {15, 1}}));
}

TEST(SkirmishMoves, EachFailureNamesItsCauseToItsOwnerAlone) {
  Ground ground({.avatars = {{0, 0}, {1, 0}, {5, 5}, {7, 5}, {-5, 0}, {-4, 0}, {9, 9}, {-9, -9}},
                 .obstacles = {{2, 0}}});
  ground.Turn({"E", "E", "E", "W", "E", "W", "pick_up", "drop 1"});
  const std::vector<std::string> causes = {"occupied",  "obstacle", "contested",
                                           "contested", "loop",     "loop"};
  for (int seat = 0; seat < 6; ++seat)
    EXPECT_EQ(ground.Events(seat), FailureOf("move", causes[seat]));
  EXPECT_EQ(ground.Events(6), FailureOf("pick_up", "no_artefact"));
  EXPECT_EQ(ground.Events(7), FailureOf("drop", "empty_slot"));
  EXPECT_THAT(ground.Events(Viewer::kPublic), testing::IsEmpty());
  ground.Turn({"N"});
  EXPECT_THAT(ground.Events(0), ElementsAre("moved way=north"));
  EXPECT_THAT(ground.Events(1), ElementsAre("waited"));
}

TEST(SkirmishMoves, InSequenceTheFirstTakesTheCell) {
  Ground ground({.avatars = {{0, 0}, {2, 0}}, .settings = {{"mode", "sequential"}}});
  ground.Turn({"E", "W"});
  EXPECT_EQ(ground.Places(), (Places{{1, 0}, {2, 0}}));
}

TEST(SkirmishMoves, InSequenceNobodyFollowsOneWhoHasNotYetMoved) {
  Ground ground({.avatars = {{0, 0}, {1, 0}}, .settings = {{"mode", "sequential"}}});
  ground.Turn({"E", "E"});
  EXPECT_EQ(ground.Places(), (Places{{0, 0}, {2, 0}}));
}

TEST(SkirmishAttacks, InSequenceOneWhoMovedFirstHasEscaped) {
  Ground ground({.avatars = {{1, 0}, {0, 0}}, .settings = {{"mode", "sequential"}}});
  ground.Turn({"E", "xE"});
  EXPECT_EQ(ground.Events(1), FailureOf("attack", "no_target"));
}

TEST(SkirmishAttacks, HitOneWhoIsLeaving) {
  Ground ground({.avatars = {{1, 0}, {0, 0}}});
  ground.Turn({"E", "xE"});
  EXPECT_EQ(ground.Value(0, "health"), 4);
  EXPECT_EQ(ground.PlaceOf(0), (Place{2, 0}));
}

TEST(SkirmishAttacks, HitTheOneWhoIsComing) {
  Ground ground({.avatars = {{0, 0}, {2, 0}}});
  ground.Turn({"xE", "W"});
  EXPECT_EQ(ground.Value(1, "health"), 4);
  EXPECT_EQ(ground.PlaceOf(1), (Place{1, 0}));
}

TEST(SkirmishAttacks, MissWhereTwoAreComing) {
  Ground ground({.avatars = {{0, 0}, {2, 0}, {1, 1}}});
  ground.Turn({"xE", "W", "S"});
  EXPECT_EQ(ground.Events(0), FailureOf("attack", "no_target"));
  for (const int seat : {1, 2}) EXPECT_EQ(ground.Events(seat), FailureOf("move", "contested"));
}

TEST(SkirmishAttacks, OfTheDeadStillLand) {
  Ground ground({.avatars = {{0, 0}, {1, 0}}, .settings = {{"health", "1"}}});
  ground.Turn({"xE", "xW"});
  for (const int seat : {0, 1}) EXPECT_THAT(ground.Events(seat), Contains("died"));
}

TEST(SkirmishAttacks, LeaveTheCellOfTheDeadToAThird) {
  Ground ground({.avatars = {{0, 0}, {1, 0}, {2, 0}}, .settings = {{"health", "1"}}});
  ground.Turn({"xE", "wait", "W"});
  EXPECT_EQ(ground.PlaceOf(2), (Place{1, 0}));
}

TEST(SkirmishAttacks, CancelTheMoveOfTheDead) {
  const Ground::Setup setup = {.avatars = {{0, 0}, {1, 0}, {3, 0}}, .settings = {{"health", "1"}}};
  Ground ground(setup);
  ground.Turn({"xE", "E", "W"});
  EXPECT_THAT(ground.Events(1),
              ElementsAre("was_hit damage=1", "died", "failed action=move cause=died"));
  EXPECT_EQ(ground.PlaceOf(2), (Place{2, 0}));
  // One that had not tried to move comes back on the same cell.
  Ground still(setup);
  still.Turn({"xE", "wait", "W"});
  EXPECT_EQ(ground.PlaceOf(1), still.PlaceOf(1));
  EXPECT_NE(ground.PlaceOf(1), (Place{1, 0}));
}

TEST(SkirmishAttacks, ADeathCostsTwoPointsAndNeverMoreThanThereAre) {
  for (const auto& [before, after] : {std::pair(10, 8), std::pair(1, 0)}) {
    Ground ground(
        {.avatars = {{0, 0}, {1, 0}}, .items = {{"score", {1, 0}}}, .settings = {{"attack", "9"}}});
    for (int turn = 0; turn < before; ++turn) ground.Turn();
    EXPECT_THAT(ground.returns(), ElementsAre(0, before));
    ground.Turn({"xE"});
    EXPECT_THAT(ground.returns(), ElementsAre(0, after));
    EXPECT_EQ(ground.Value(1, "score"), after);
    EXPECT_EQ(ground.Value(1, "health"), 5);
  }
}

TEST(SkirmishAttacks, TheDeadKeepTheirBackpackAndEffects) {
  Ground ground({.avatars = {{0, 0}, {3, 0}},
                 .items = {{"damage_boost", {2, 0}}, {"key", {1, 0}}},
                 .settings = {{"health", "1"}}});
  for (const char* action : {"W", "W", "pick_up"}) ground.Turn({"wait", action});
  ground.Turn({"xE"});
  EXPECT_THAT(ground.Events(1), Contains("died"));
  EXPECT_EQ(ground.Value(1, "attack"), 6);
  EXPECT_NE(ground.Value(1, "backpack"), 0);
}

TEST(SkirmishAttacks, DoTheAttackLessTheResistance) {
  Ground ground({.avatars = {{0, 0}, {1, 0}},
                 .settings = {{"attack", "6"}, {"health", "10"}, {"resistance", "3"}}});
  ground.Turn({"xE"});
  EXPECT_EQ(ground.Value(1, "health"), 7);
  EXPECT_THAT(ground.Events(0), ElementsAre("attacked way=east damage=3"));
}

TEST(SkirmishItems, HealthGivesThreeUpToAHundred) {
  for (const auto& [before, after] : {std::pair(5, 8), std::pair(97, 100), std::pair(99, 100)}) {
    Ground ground({.avatars = {{0, 0}},
                   .items = {{"health", {1, 0}}},
                   .settings = {{"health", std::to_string(before)}}});
    ground.Turn({"E"});
    EXPECT_EQ(ground.Value(0, "health"), after);
    EXPECT_EQ(ground.Count("item"), 0);
  }
}

TEST(SkirmishItems, BoostsStackAndEachWearsOffInItsOwnTime) {
  Ground ground(
      {.avatars = {{0, 0}}, .items = {{"damage_boost", {1, 0}}, {"damage_boost", {3, 0}}}});
  std::vector<int> attacks;
  for (int turn = 1; turn <= 13; ++turn) {
    ground.Turn({"E"});
    attacks.push_back(ground.Value(0, "attack"));
  }
  EXPECT_THAT(attacks, ElementsAre(6, 6, 11, 11, 11, 11, 11, 11, 11, 11, 6, 6, 1));
}

TEST(SkirmishItems, InvulnerabilityCoversTheTenTurnsAfterItIsGained) {
  Ground ground({.avatars = {{0, 0}, {1, 0}}, .items = {{"invulnerability", {1, 0}}}});
  for (int turn = 1; turn <= 12; ++turn) {
    ground.Turn({"xE"});
    EXPECT_EQ(ground.Value(1, "health"), turn < 12 ? 4 : 3) << turn;
  }
}

TEST(SkirmishItems, AFullBackpackLeavesTheArtefactUntilOneIsDropped) {
  Ground::Setup setup = {.avatars = {{0, 0}}};
  for (int x = 1; x <= 11; ++x) setup.items.push_back({x % 2 == 0 ? "key" : "chest", {x, 0}});
  Ground ground(setup);
  for (int x = 1; x <= 11; ++x) {
    ground.Turn({"E"});
    ground.Turn({"pick_up"});
  }
  EXPECT_EQ(ground.Events(0), FailureOf("pick_up", "backpack_full"));
  EXPECT_EQ(ground.Count("item"), 1);
  ground.Turn({"drop 2"});
  EXPECT_THAT(ground.Events(0), ElementsAre("dropped kind=key"));
  EXPECT_EQ(ground.Count("item"), 1);
  ground.Turn({"pick_up"});
  EXPECT_THAT(ground.Events(0), ElementsAre("picked_up kind=chest"));
}

TEST(SkirmishItems, NewKindsAreData) {
  Ground ground(
      {.avatars = {{0, 0}, {5, 0}, {6, 1}},
       .items = {{"trap", {1, 0}}, {"Shrine", {5, 1}}, {"gem", {6, 1}}},
       .settings = {
           {"interactables",
            "trap: health=-9;  SHRINE: range=1, health < 7, health=+1, stays; gem: artefact;"}}});
  ground.Turn({"E", "wait", "pick_up"});
  EXPECT_THAT(ground.Events(0), ElementsAre("moved way=east", "affected by=trap", "died"));
  EXPECT_THAT(ground.Events(2), ElementsAre("picked_up kind=gem", "affected by=shrine"));
  for (int turn = 0; turn < 3; ++turn) ground.Turn();
  for (const int seat : {1, 2}) EXPECT_EQ(ground.Value(seat, "health"), 7);
  EXPECT_THAT(ground.Events(1), Not(Contains("affected by=shrine")));
  EXPECT_EQ(ground.Count("item"), 1);
}

TEST(SkirmishItems, AMistakeInThatDataIsNamed) {
  const std::map<std::string, std::string> causes = {
      {"health=-2", "must begin with a word and a colon"},
      {"trap: helth=-2", "did you mean \"health\"?"},
      {"trap: health", "\"health\" needs a whole number"},
      {"trap: range=9", "from 0 to 8"},
      {"trap: range<3", "\"range<3\" compares what is no stat"},
      {"trap: stays=no", "takes no value"},
      {"trap: glyph=ab", "one character"},
      {"score: score=2", "the name \"score\" is taken"}};
  for (const auto& [text, cause] : causes) {
    const absl::Status status =
        TestGames().Build("skirmish", 0, {{"interactables", text}}).status();
    EXPECT_TRUE(absl::IsInvalidArgument(status)) << text;
    EXPECT_THAT(std::string(status.message()), testing::HasSubstr(cause));
  }
}

}  // namespace
}  // namespace odeon
