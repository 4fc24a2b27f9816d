// The components that move and turn an object.

#include "games/arcade/arena.h"

namespace odeon::arcade {
namespace {

using testing::AllOf, testing::DoubleNear, testing::Each, testing::ElementsAre, testing::Ge,
    testing::Le;

// At 100, 100.
std::string Dot(const std::string& components, const std::string& keys = "") {
  return R"({"name": "dot", "x": 100, "y": 100, )" + keys + R"("components": [)" + components +
         "]}";
}

TEST(Object, KeepsItsVelocity) {
  Arena arena(R"({"name": "dot", "speed": 16, "heading": "up"})");
  EXPECT_THAT(arena.Trace("dot.y", 2), ElementsAre(118, 116));
  EXPECT_EQ(arena["dot.x"], 160);
}

TEST(Object, StopsAnArenaAwayFromTheEdge) {
  EXPECT_EQ(Arena(R"({"name": "dot", "vx": 30000})").Run(3)["dot.x"], 640);
}

TEST(Movement, GoesStraightAtASpeedOrAWord) {
  EXPECT_EQ(Arena(Dot(R"({"type": "Movement", "speed": 24})")).Run(8)["dot.x"], 124);
  EXPECT_EQ(Arena(Dot(R"({"type": "Movement"})")).Run(8)["dot.x"], 180);
  EXPECT_EQ(Arena(Dot(R"({"type": "Movement", "direction": "up", "speed": "very slow"})"))
                .Run(8)["dot.y"],
            85);
}

TEST(Movement, ARangeIsDrawnOnceForEachObject) {
  Arena arena(Dot(R"({"type": "Movement", "speed": [8, 80]})", R"("count": 20, )"));
  const std::vector<double> first = arena.Run(1).All("dot.x");
  EXPECT_THAT(first, Each(AllOf(Ge(101), Le(110))));
  EXPECT_NE(first[0], first[1]);
  const std::vector<double> later = arena.Run(9).All("dot.x");
  for (size_t i = 0; i < first.size(); ++i) EXPECT_EQ(later[i] - 100, 10 * (first[i] - 100));
}

TEST(Movement, SwingsAsASineAndComesBackWithoutDrift) {
  Arena arena(Dot(R"({"type": "Movement", "direction": "down", "amplitude": 20, "period": 1})"));
  EXPECT_THAT(arena.Trace("dot.y", 4),
              ElementsAre(DoubleNear(114.142, 0.001), 120, DoubleNear(114.142, 0.001), 100));
  EXPECT_EQ(arena.Run(2)["dot.y"], 80);
  EXPECT_EQ(arena.Run(802)["dot.y"], 100);
}

TEST(Movement, AcceleratesUpToItsTopSpeed) {
  Arena arena(Dot(R"({"type": "Movement", "acceleration": 80, "max_speed": 25})"));
  EXPECT_THAT(arena.Trace("dot.vx", 4), ElementsAre(10, 20, 25, 25));
}

TEST(Movement, DragTakesAShareOfTheVelocity) {
  Arena arena(Dot(R"({"type": "Movement", "drag": 4})", R"("vy": 64, )"));
  EXPECT_THAT(arena.Trace("dot.vy", 3), ElementsAre(32, 16, 8));
  EXPECT_EQ(arena["dot.x"], 100);
}

TEST(Movement, ClampKeepsTheWholeShapeInside) {
  EXPECT_EQ(Arena(Dot(R"({"type": "Movement", "speed": -400, "clamp": true})")).Run(8)["dot.x"], 4);
  Arena only_clamped(Dot(R"({"type": "Movement", "clamp": true})", R"("vy": 400, )"));
  EXPECT_EQ(only_clamped.Run(8)["dot.y"], 236);
  EXPECT_EQ(only_clamped["dot.x"], 100);
}

TEST(Movement, FollowsTheArrowKeysNoFasterOnADiagonal) {
  Arena arena(Dot(R"({"type": "Movement", "direction": "keys", "speed": 80})"));
  EXPECT_EQ(arena.Run(1)["dot.x"], 100);
  EXPECT_EQ(arena.Run(2, {"press left"})["dot.x"], 80);
  EXPECT_NEAR(arena.Run(1, {"press right+down"})["dot.y"], 107.071, 0.001);
  EXPECT_NEAR(arena.Run(5, {"press none"})["dot.x"], 87.071, 0.001);
}

TEST(ForwardMovement, GoesTheWayThatTheObjectFaces) {
  Arena arena(Dot(R"({"type": "ForwardMovement", "speed": 16})", R"("angle": 30, )"));
  EXPECT_NEAR(arena.Run(8)["dot.x"], 113.856, 0.002);
  EXPECT_EQ(arena["dot.y"], 108);
}

constexpr const char* kTwoBaits = R"(, {"name": "far", "tags": "bait", "x": 0, "y": 100},
                                     {"name": "near", "tags": "bait", "x": 100, "y": 125})";

TEST(MoveTowards, GoesToTheClosestAndStopsThere) {
  Arena arena(Dot(R"({"type": "MoveTowards", "target": "bait"})") + kTwoBaits);
  EXPECT_THAT(arena.Trace("dot.y", 4), ElementsAre(110, 120, 125, 125));
}

TEST(MoveTowards, FleesAtANegativeSpeed) {
  Arena arena(Dot(R"({"type": "MoveTowards", "target": ["far", "near"], "speed": -8})") +
              kTwoBaits);
  EXPECT_EQ(arena.Run(2)["dot.y"], 98);
}

TEST(MoveTowards, FollowsThePointerOnlyWhileTheSeatPoints) {
  Arena arena(Dot(R"({"type": "MoveTowards", "target": "pointer"})"));
  EXPECT_EQ(arena.Run(1)["dot.x"], 100);
  EXPECT_EQ(arena.Run(2, {"point none 200 100"})["dot.x"], 120);
  EXPECT_EQ(arena.Run(2, {"press none"})["dot.x"], 120);
}

TEST(Rotate, TurnsClockwiseAndWrapsRound) {
  Arena arena(Dot(R"({"type": "Rotate", "speed": 720})"));
  EXPECT_THAT(arena.Trace("dot.angle", 4), ElementsAre(90, 180, -90, 0));
}

TEST(Rotate, TurnsTheShortWayToFaceATarget) {
  Arena arena(Dot(R"({"type": "Rotate", "speed": 400, "target": "near"})", R"("angle": -150, )") +
              kTwoBaits);
  EXPECT_THAT(arena.Trace("dot.angle", 4), ElementsAre(160, 110, 90, 90));
}

TEST(Bounce, ReflectsOffAnEdgeAndGoesTheRestOfItsWay) {
  Arena arena(
      Dot(R"({"type": "Bounce", "effects": {"add": {"score": 1}}})", R"("vx": -800, "vy": 8, )"));
  EXPECT_NEAR(arena.Run(1)["dot.x"], 8, 0.01);
  EXPECT_EQ(arena["dot.vx"], 800);
  EXPECT_EQ(arena["dot.vy"], 8);
  EXPECT_EQ(arena.Run(1)["seat.score"], 1);
}

TEST(Bounce, RestitutionTakesSpeed) {
  Arena arena(Dot(R"({"type": "Bounce", "restitution": "half"})", R"("vx": -800, )"));
  EXPECT_EQ(arena.Run(1)["dot.vx"], 400);
}

TEST(Bounce, TakesAConstantMovementAsVelocity) {
  Arena arena(
      Dot(R"({"type": "Movement", "direction": "left", "speed": 400}, {"type": "Bounce"})"));
  EXPECT_NEAR(arena.Run(4)["dot.x"], 108, 0.01);
}

TEST(Bounce, TurnsWhatMovesForward) {
  Arena arena(Dot(R"({"type": "ForwardMovement", "speed": 800}, {"type": "Bounce", "off": "top"})",
                  R"("shape": "circle", "angle": -60, )"));
  EXPECT_NEAR(arena.Run(2)["dot.angle"], 60, 0.001);
}

TEST(Bounce, WhatIsSteeredSlidesAlongAWall) {
  Arena arena(
      Dot(R"({"type": "Movement", "direction": "keys"}, {"type": "Bounce", "off": "wall"})") +
      R"(, {"name": "wall", "x": 110, "height": 240})");
  EXPECT_NEAR(arena.Run(8, {"press right+down"})["dot.x"], 102, 0.01);
  EXPECT_NEAR(arena["dot.y"], 156.57, 0.01);
}

TEST(Bounce, LeavesACircleAlongTheLineOfTheirCentres) {
  Arena arena(
      Dot(R"({"type": "Bounce", "off": "post"})", R"("shape": "circle", "size": 10, "vx": 80, )") +
      R"(, {"name": "post", "shape": "circle", "size": 10, "x": 130, "y": 106})");
  EXPECT_NEAR(arena.Run(4)["dot.vx"], -22.4, 0.01);
  EXPECT_NEAR(arena["dot.vy"], -76.8, 0.01);
}

TEST(Bounce, TwoThatMeetHeadOnBothTurn) {
  Arena arena(R"({"name": "ball", "count": 2, "x": "100 + 45 * index", "vx": "80 - 160 * index",
                  "collision": "continuous_dynamic", "components": {"type": "Bounce", "off": "ball"}})");
  EXPECT_THAT(arena.Run(3).All("ball.vx"), ElementsAre(-80, 80));
}

TEST(Bounce, NothingEscapesABoxAtAnySpeed) {
  Arena arena(
      R"({"name": "ball", "shape": "circle", "count": 50, "speed": [50, 30000], "heading": [0, 360],
                  "components": {"type": "Bounce"}})");
  for (int step = 0; step < 100; ++step) {
    ASSERT_THAT(arena.Run(1).All("ball.x"), Each(AllOf(Ge(3.99), Le(316.01))));
    ASSERT_THAT(arena.All("ball.y"), Each(AllOf(Ge(3.99), Le(236.01))));
  }
}

TEST(EdgeWrap, ComesInAtTheOppositeEdge) {
  Arena arena(Dot(R"({"type": "EdgeWrap", "axis": "x", "effects": {"add": {"score": 1}}})",
                  R"("vx": -480, "vy": -480, )"));
  EXPECT_THAT(arena.Trace("dot.x", 3), ElementsAre(40, 300, 240));
  EXPECT_EQ(arena["dot.y"], -80);
  EXPECT_EQ(arena["seat.score"], 1);
}

}  // namespace
}  // namespace odeon::arcade
