// Games on a grid world.

#include "games/arcade/arena.h"

namespace odeon::arcade {
namespace {

using testing::ElementsAre, testing::HasSubstr, testing::ThrowsMessage;

constexpr const char* kRing =
    R"("world": {"cell": 10, "rows": ["#####", "#P..#", "#.#.#", "..G..", "#####"]})";

std::string Walker(const std::string& how, const std::string& components) {
  return R"({"name": "walker", "at": "P", "walks": ")" + how + R"(", "components": [)" +
         components + "]}";
}
constexpr const char* kKeys = R"({"type": "Movement", "direction": "keys", "speed": 40})";

std::pair<double, double> PlaceOf(const Arena& arena) {
  return {arena["walker.x"], arena["walker.y"]};
}

TEST(ArcadeWorld, MarksPlaceObjectsAndWallsAreInTheView) {
  Arena arena(R"({"name": "piece", "at": "GP"}, {"name": "dot", "at": "."})", kRing);
  EXPECT_THAT(arena.All("piece.x"), ElementsAre(15, 25));
  EXPECT_THAT(arena.All("piece.y"), ElementsAre(15, 35));
  EXPECT_EQ(arena.Count("dot"), 8);
  EXPECT_EQ(arena.view(0).TileAt({2, 2}), kWall);
}

TEST(Walking, StopsAtAWallAndTurnsBackBetweenCells) {
  Arena arena(Walker("steer", kKeys), kRing);
  EXPECT_EQ(PlaceOf(arena.Run(2, {"press up"})), std::pair(15.0, 15.0));
  EXPECT_EQ(PlaceOf(arena.Run(9, {"press right"})), std::pair(35.0, 15.0));
  EXPECT_EQ(PlaceOf(arena.Run(1, {"press down"}).Run(1, {"press up"})), std::pair(35.0, 15.0));
}

TEST(Walking, OneThatKeepsGoingTakesTheFirstTurnThatItsKeyAsksFor) {
  Arena arena(Walker("steer", std::string(kKeys) + R"(, {"type": "ForwardMovement", "speed": 40})"),
              kRing);
  EXPECT_EQ(PlaceOf(arena.Run(1).Run(5, {"press down"})), std::pair(35.0, 25.0));
}

TEST(Walking, GoesThroughATunnelOnlyIfItWraps) {
  for (const auto& [wrap, x] : {std::pair("", 5.0), std::pair(R"(, {"type": "EdgeWrap"})", 35.0)}) {
    Arena arena(Walker("steer", std::string(kKeys) + wrap), kRing);
    EXPECT_EQ(PlaceOf(arena.Run(4, {"press down"}).Run(6, {"press left"})), std::pair(x, 35.0));
  }
}

TEST(Walking, OneThatRoamsPassesItsTargetRatherThanTurnBack) {
  Arena arena(Walker("roam", R"({"type": "MoveTowards", "target": "goal", "speed": 80})") +
                  R"(, {"name": "goal", "x": 24, "y": 15})",
              kRing);
  EXPECT_THAT(arena.Trace("walker.x", 8), ElementsAre(25, 35, 35, 35, 25, 15, 15, 15));
}

TEST(Walking, APuzzlePieceMovesOneCellForEachPress) {
  Arena arena(Walker("steer", R"({"type": "Movement", "direction": "keys", "speed": 80})"),
              std::string(kRing) + R"(, "advance": "on_input")");
  EXPECT_EQ(PlaceOf(arena.Run(3, {"press right"}).Run(3, {"press down"})), std::pair(25.0, 15.0));
}

TEST(ArcadeWorld, AFastBallBouncesOffItsWalls) {
  Arena arena(
      R"({"name": "ball", "at": "P", "size": 2, "vx": 240, "components": {"type": "Bounce", "off": "walls"}})",
      kRing);
  EXPECT_NEAR(arena.Run(1)["ball.x"], 33, 0.01);
}

GivenWorld Corridor(int length, std::vector<WorldObject> objects) {
  return GivenWorld::Of(
      {std::make_shared<const World>(WorldParts{.width = length,
                                                .height = 1,
                                                .tiles = std::vector<Tile>(length, kFloor),
                                                .objects = std::move(objects)})});
}

TEST(ArcadeWorld, AGivenOnePlacesByTypeOrElseAtRandom) {
  const std::string file = FileOf(
      R"({"name": "hero", "at": "P"}, {"name": "ghost", "at": "G"}, {"name": "dot", "at": "."})",
      kRing);
  Arena arena(GameOf(file, {}, Corridor(30, {{.type = "Hero", .at = {20, 0}}})));
  EXPECT_EQ(arena["hero.x"], 205);
  EXPECT_EQ(arena["ghost.y"], 5);
  EXPECT_EQ(arena.Count("dot"), 30);
  EXPECT_THAT([&] { GameOf(file, {}, Corridor(900, {})); },
              ThrowsMessage<std::runtime_error>(HasSubstr("819 to a side")));
}

}  // namespace
}  // namespace odeon::arcade
