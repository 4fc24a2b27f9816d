// How collisions are detected.

#include "games/arcade/arena.h"

namespace odeon::arcade {
namespace {

// Whether a bullet that covers 1,000 units in a step hits a wall that is a tenth of one thick.
bool Hits(const std::string& mode, const std::string& wall_keys = "",
          const std::string& shape = "point", const std::string& keys = "") {
  return Arena(R"({"name": "bullet", "x": 0, "vx": 8000, "size": 2, "shape": ")" + shape +
                   R"(", "collision": ")" + mode + R"(",
                   "components": {"type": "DestroyOnTrigger", "when": {"type": "collision", "with": "wall"}}},
                  {"name": "wall", "x": 250, "width": 0.1, "height": 200)" +
                   wall_keys + "}",
               R"("arena": {"width": 2000, "height": 240})" + keys)
             .Run(1)
             .Count("bullet") == 0;
}

TEST(Detection, AFastBulletDoesNotPassThroughAThinWall) {
  for (const char* shape : {"point", "circle", "box", "triangle"}) {
    EXPECT_TRUE(Hits("continuous", "", shape)) << shape;
    EXPECT_TRUE(Hits("continuous", R"(, "angle": 30)", shape)) << shape;
    EXPECT_FALSE(Hits("continuous", R"(, "y": 10)", shape)) << shape;
  }
}

TEST(Detection, DiscreteLooksOnlyAtEachStepOfPhysics) {
  EXPECT_FALSE(Hits("discrete"));
  EXPECT_TRUE(Hits("discrete", "", "point", R"(, "rates": {"frames": 8, "physics": 32})"));
}

TEST(Detection, OnlyContinuousDynamicSweepsAgainstWhatMoves) {
  EXPECT_FALSE(Hits("continuous", R"(, "vy": 8)"));
  EXPECT_TRUE(Hits("continuous_dynamic", R"(, "vy": 8)"));
  // By the time that the bullet is there, the wall has left.
  EXPECT_FALSE(Hits("continuous_dynamic", R"(, "vy": 2800, "angle": 0, "y": 200)"));
}

TEST(Detection, FollowsTheShapeAndNotItsBounds) {
  const auto touches = [](const std::string& shape, const std::string& place) {
    return Arena(R"({"name": "big", "x": 100, "y": 100, "size": 20, "shape": ")" + shape + R"("},
                    {"name": "pin", "shape": "point", )" +
                 place + R"(, "components":
                      {"type": "DestroyOnTrigger", "when": {"type": "collision", "with": "big"}}})")
               .Run(1)
               .Count("pin") == 0;
  };
  EXPECT_TRUE(touches("box", R"("x": 110, "y": 110)"));
  EXPECT_FALSE(touches("circle", R"("x": 108, "y": 108)"));
  EXPECT_TRUE(touches("circle", R"("x": 106, "y": 108)"));
  EXPECT_TRUE(touches("triangle", R"("x": 91, "y": 108)"));
  EXPECT_FALSE(touches("triangle", R"("x": 106, "y": 108)"));
}

TEST(Detection, SeesWhatIsPassedOnTheWayToABounceAndBack) {
  Arena arena(R"({"name": "ball", "x": 100, "vx": -1500, "components": {"type": "Bounce"}},
                 {"name": "coin", "x": 30, "components": {"type": "DestroyOnTrigger", "when": {"type": "collision", "with": "ball"}}})");
  EXPECT_EQ(arena.Run(1).Count("coin"), 0);
  EXPECT_NEAR(arena["ball.x"], 95.5, 0.01);
}

TEST(Detection, DecorativeAndInterfaceObjectsStayOutOfPlay) {
  Arena arena(
      R"json({"name": "cloud", "role": "decorative", "tags": "thing", "vx": 8}, {"name": "label", "role": "interface", "tags": "thing"},
                 {"name": "stone", "tags": "thing", "x": 0},
                 {"name": "probe", "components": [{"type": "DestroyOnTrigger", "when": {"type": "collision", "with": "thing"}},
                   {"type": "MoveTowards", "target": "thing", "effects": {"set": {"score": "count(thing)"}}}]})json");
  EXPECT_EQ(arena.Run(1)["probe.x"], 150);
  EXPECT_EQ(arena["cloud.x"], 161);
  EXPECT_EQ(arena["seat.score"], 1);
}

TEST(Detection, AllPairsAGridAndZonesGiveTheSameMatch) {
  const auto play = [](int cell_size) {
    Arena arena(
        R"({"name": "ball", "shape": "circle", "count": 80, "x": [10, 310], "y": [10, 230], "speed": [10, 300],
                    "heading": [0, 360], "collision": "continuous_dynamic", "components": [
                     {"type": "Bounce", "off": ["edges", "ball", "wedge"], "effects": {"add": {"score": 1}}}]},
                   {"name": "wedge", "shape": "triangle", "count": 20, "x": [0, 320], "y": [0, 240], "size": [4, 40], "components": [
                     {"type": "MoveTowards", "target": "ball", "speed": "slow"},
                     {"type": "Rotate", "when": {"type": "distance", "to": "wedge", "within": 30}}]})",
        R"("cell_size": )" + std::to_string(cell_size));
    EXPECT_GT(arena.Run(60)["seat.score"], 500);
    return arena.digest();
  };
  const uint64_t all_pairs = play(0);
  for (const int cell_size : {1, 8, 100, 8192}) EXPECT_EQ(play(cell_size), all_pairs) << cell_size;
}

}  // namespace
}  // namespace odeon::arcade
