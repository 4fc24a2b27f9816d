// The components that create, destroy and modify, with their targets and effects.

#include <set>

#include "games/arcade/arena.h"

namespace odeon::arcade {
namespace {

using testing::ElementsAre, testing::HasSubstr, testing::IsEmpty, testing::ThrowsMessage;

TEST(Lifetime, DestroysAfterItsTimeAndHasItsEffects) {
  Arena arena(
      R"({"name": "spark", "components": {"type": "Lifetime", "time": 1, "effects": {"add": {"score": 5}}}})");
  EXPECT_EQ(arena.Run(7).Count("spark"), 1);
  EXPECT_EQ(arena.Run(1).Count("spark"), 0);
  EXPECT_EQ(arena["seat.score"], 5);
}

TEST(Lifetime, WithAnActivatorIsAFuse) {
  Arena arena(
      R"({"name": "bomb", "components": {"type": "Lifetime", "time": 0.5, "when": {"type": "input", "key": "use"}}})");
  EXPECT_EQ(arena.Run(20).Run(1, {"press use"}).Run(2, {"press none"}).Count("bomb"), 1);
  EXPECT_EQ(arena.Run(1).Count("bomb"), 0);
}

TEST(CreateOnTrigger, TheNewOneHasItsCreatorsPlaceAngleAndSeat) {
  Arena arena(R"({"name": "gun", "x": 10, "y": 20, "angle": "down", "seat": 1, "components":
                   {"type": "CreateOnTrigger", "object": "shot", "when": {"type": "timer", "after": 0}}},
                 {"name": "shot", "speed": 80})",
              R"("seats": 2)");
  EXPECT_EQ(arena.Count("shot"), 0);
  EXPECT_EQ(arena.Run(1)["shot.y"], 20);
  EXPECT_EQ(arena.Run(1)["shot.y"], 30);
  EXPECT_EQ(arena["shot.x"], 10);
  EXPECT_EQ(arena["shot.seat"], 1);
}

TEST(CreateOnTrigger, SetReplacesStartingValuesBeforeOthersFollowFromThem) {
  Arena arena(
      R"({"name": "gun", "x": 10, "components": {"type": "CreateOnTrigger", "object": "shot", "count": 3,
                   "set": {"rank": "index + 1", "vy": "fast"}, "when": {"type": "timer", "after": 0}}},
                 {"name": "shot", "variables": {"rank": 9}, "size": "4 * rank", "x": "other.x + 1", "speed": 5})");
  EXPECT_THAT(arena.Run(1).All("shot.width"), ElementsAre(4, 8, 12));
  EXPECT_THAT(arena.All("shot.x"), ElementsAre(11, 11, 11));
  EXPECT_THAT(arena.All("shot.vy"), ElementsAre(160, 160, 160));
}

TEST(CreateOnTrigger, WaitsOutItsCooldown) {
  Arena arena(
      R"({"name": "gun", "components": {"type": "CreateOnTrigger", "object": "shot", "cooldown": 0.375,
                   "effects": {"add": {"score": 1}}}}, {"name": "shot"})");
  EXPECT_THAT(arena.Trace("seat.score", 7), ElementsAre(1, 1, 1, 2, 2, 2, 3));
}

TEST(CreateOnTrigger, CreatesAtThePointer) {
  Arena arena(
      R"({"name": "hand", "components": {"type": "CreateOnTrigger", "object": "mark", "at": "pointer",
                   "when": {"type": "input", "key": "click"}}}, {"name": "mark"})");
  EXPECT_EQ(arena.Run(1, {"press click"}).Count("mark"), 0);
  EXPECT_EQ(arena.Run(1, {"point click 7 9"})["mark.x"], 7);
  EXPECT_EQ(arena["mark.y"], 9);
}

TEST(CreateOnTrigger, SpawningWithoutEndMeetsTheLimit) {
  Arena arena(
      R"({"name": "cell", "count": 1, "max": 10000, "components": {"type": "CreateOnTrigger", "object": "cell"}})");
  EXPECT_EQ(arena.Run(13).Count("cell"), 8192);
  EXPECT_THAT([&] { arena.Run(1); },
              ThrowsMessage<RuleError>(HasSubstr("limit of 10000 of \"cell\"")));
}

// The places of the posts that are left of five, after one act of something at 125.
std::vector<double> PostsLeft(const std::string& pick, uint64_t seed = 0) {
  return Arena(R"({"name": "post", "count": 5, "x": "100 + 20 * index"},
                  {"name": "axe", "x": 125, "components": {"type": "DestroyOnTrigger", "target": "post")" +
                   pick + "}}",
               "", seed)
      .Run(1)
      .All("post.x");
}

TEST(DestroyOnTrigger, TakesTheClosestUnlessItPicksOtherwise) {
  EXPECT_THAT(PostsLeft(""), ElementsAre(100, 140, 160, 180));
  EXPECT_THAT(PostsLeft(R"(, "pick": "farthest")"), ElementsAre(100, 120, 140, 160));
  EXPECT_THAT(PostsLeft(R"(, "pick": "all")"), IsEmpty());
  std::set<std::vector<double>> outcomes;
  for (uint64_t seed = 0; seed < 40; ++seed)
    outcomes.insert(PostsLeft(R"(, "pick": "random")", seed));
  EXPECT_EQ(outcomes.size(), 5);
}

TEST(DestroyOnTrigger, TwoThatDestroyEachOtherBothAct) {
  Arena arena(
      R"({"name": "duellist", "count": 2, "components": {"type": "DestroyOnTrigger", "target": "other",
                   "when": {"type": "collision", "with": "duellist"}, "effects": {"add": {"score": 1}}}})");
  EXPECT_EQ(arena.Run(1).Count("duellist"), 0);
  EXPECT_EQ(arena["seat.score"], 2);
}

TEST(DestroyOnTrigger, WhatIsDestroyedTwiceOverCountsOnce) {
  Arena arena(R"({"name": "coin"}, {"name": "hand", "count": 2, "components":
                   {"type": "DestroyOnTrigger", "target": "coin", "effects": {"add": {"score": 1}}}})");
  EXPECT_EQ(arena.Run(3)["seat.score"], 1);
}

TEST(ModifyGameObjectProperty, SetsThenAddsThenMultiplies) {
  Arena arena(
      R"({"name": "dot", "variables": {"a": 1, "b": 2}, "width": 3, "height": 5, "components":
                   {"type": "ModifyGameObjectProperty", "set": {"a": "b", "b": "a"}, "add": {"a": 10},
                    "multiply": {"a": 2, "size": 2}}})");
  EXPECT_EQ(arena.Run(1)["dot.a"], 24);
  EXPECT_EQ(arena["dot.b"], 1);
  EXPECT_EQ(arena["dot.width"], 6);
  EXPECT_EQ(arena["dot.height"], 10);
}

TEST(ModifyGameObjectProperty, SpeedAndHeadingEachKeepTheOther) {
  Arena arena(R"({"name": "dot", "vx": 3, "vy": 4, "components": [
                   {"type": "ModifyGameObjectProperty", "multiply": {"speed": 2}, "when": "time == 0"},
                   {"type": "ModifyGameObjectProperty", "set": {"heading": "left"}, "when": "time > 0"}]})");
  EXPECT_EQ(arena.Run(1)["dot.vy"], 8);
  EXPECT_EQ(arena.Run(1)["dot.vx"], -10);
}

TEST(ModifyGameObjectProperty, ChangesAnotherObject) {
  Arena arena(
      R"({"name": "wind", "components": {"type": "ModifyGameObjectProperty", "target": "leaf", "pick": "all",
                   "add": {"vx": 8}}}, {"name": "leaf", "count": 2, "x": "index"})");
  EXPECT_THAT(arena.Run(3).All("leaf.x"), ElementsAre(3, 4));
}

TEST(ModifyGameObjectProperty, Saturates) {
  Arena arena(
      R"({"name": "dot", "variables": {"a": -2}, "vx": 1, "components": {"type": "ModifyGameObjectProperty",
                   "multiply": {"a": 1e9, "size": 1e9, "vx": 1e9}, "effects": {"add": {"score": 1e9}}}})");
  EXPECT_EQ(arena.Run(5)["dot.a"], -500'000);
  EXPECT_EQ(arena["dot.width"], 8192);
  EXPECT_EQ(arena["dot.vx"], 30'000);
  EXPECT_THAT(arena.returns(), ElementsAre(1'000'000'000));
}

TEST(Effects, ChangeNumbersSpawnAndSound) {
  Arena arena(
      R"({"name": "bell", "x": 7, "components": {"type": "Lifetime", "time": 0, "effects": [
                   {"set": {"fuel": 2.5}, "add": {"fuel": 1, "rings": 2}, "sound": "dong"},
                   {"seat": 1, "add": {"score": 4}, "spawn": "echo", "count": 2}]}}, {"name": "echo"})",
      R"("seats": 2, "counters": {"rings": 1}, "meters": {"fuel": 50}, "sounds": {"ding": 880, "dong": 220})");
  EXPECT_EQ(arena.Run(1)["fuel"], 3.5);
  EXPECT_EQ(arena["rings"], 3);
  EXPECT_THAT(arena.All("seat.score"), ElementsAre(0, 4));
  EXPECT_THAT(arena.All("echo.x"), ElementsAre(7, 7));
  EXPECT_THAT(arena.Events(0), ElementsAre("sound name=dong"));
  EXPECT_EQ(arena.view(0).MetadataOf({}, "sound.dong"), "square 220 220 0.1");
}

TEST(Effects, OfAMovementComeEachTimeThatItStarts) {
  Arena arena(
      R"({"name": "car", "components": {"type": "Movement", "when": {"type": "input", "key": "up"},
                   "effects": {"add": {"score": 1}}}})");
  EXPECT_EQ(arena.Run(3, {"press up"}).Run(2, {"press none"}).Run(3, {"press up"})["seat.score"],
            2);
}

}  // namespace
}  // namespace odeon::arcade
