// Rates, input, lives, levels and the end of a match.

#include "games/arcade/arena.h"

namespace odeon::arcade {
namespace {

using testing::ElementsAre, testing::SizeIs;

// For each seat, an object that has these effects while its seat fires.
std::string Buttons(int seats, const std::string& effects) {
  return R"({"name": "button", "seat": "index", "reset": "never", "count": )" +
         std::to_string(seats) +
         R"(, "components": {"type": "ModifyGameObjectProperty", "when": {"type": "input", "key": "fire"}, "effects": )" +
         effects + "}}";
}
constexpr const char* kScores = R"({"add": {"score": 1}})";
constexpr const char* kDies = R"({"add": {"lives": -1}})";

TEST(Rates, AStepRunsItsCyclesAndEachItsPhysics) {
  Arena arena(Buttons(1, kScores) + R"(, {"name": "dot", "x": 0, "vx": 64})",
              R"("rates": {"frames": 4, "cycles": 16, "physics": 64})");
  EXPECT_EQ(arena.Run(1, {"press fire"})["seat.score"], 4);
  EXPECT_EQ(arena["dot.x"], 16);
  EXPECT_EQ(arena.view(0).MetadataOf({}, "steps_per_second"), "4");
}

TEST(Input, MovesAreOnlyThoseThatTheGameListensTo) {
  const std::string paddle =
      R"({"name": "paddle", "components": [{"type": "Movement", "direction": "keys", "axis": "x"},
                                  {"type": "MoveTowards", "target": "pointer", "axis": "x"}]},)" +
      Buttons(1, kScores);
  EXPECT_THAT(Arena(GameOf(FileOf(paddle), {{"input", "keys"}})).Moves(0),
              ElementsAre("hold", "press none", "press left", "press right", "press fire",
                          "press left+fire", "press right+fire"));
  EXPECT_THAT(Arena(paddle).Moves(0), SizeIs(7 + 6 * 321));
}

TEST(Input, APuzzleAdvancesOnlyOnInput) {
  Arena arena(R"({"name": "dot", "x": 0, "vx": 8})", R"("advance": "on_input")");
  EXPECT_EQ(arena.Run(5)["dot.x"], 0);
  EXPECT_EQ(arena.Run(5, {"press none"})["dot.x"], 1);
}

TEST(Placing, LaysOutRowsAndColumns) {
  Arena arena(
      R"({"name": "brick", "count": 5, "columns": 3, "gap": 2, "x": 10, "y": 20, "height": 4,
                  "variables": {"code": "100 * index + 10 * row + column"}})");
  EXPECT_THAT(arena.All("brick.x"), ElementsAre(10, 20, 30, 10, 20));
  EXPECT_THAT(arena.All("brick.y"), ElementsAre(20, 20, 20, 26, 26));
  EXPECT_THAT(arena.All("brick.code"), ElementsAre(0, 101, 202, 310, 411));
}

constexpr const char* kDrifters = R"(, {"name": "a", "x": 0, "vx": 8, "reset": "never"},
    {"name": "b", "x": 0, "vx": "8 * level"}, {"name": "c", "x": 0, "vx": 8, "reset": "life"})";

TEST(Levels, PlaceObjectsAnewAndHarder) {
  Arena arena(Buttons(1, R"({"add": {"hits": 1}})") + kDrifters,
              R"("counters": {"hits": {"reset": "level"}}, "next_level": "hits == 2")");
  EXPECT_EQ(arena.Run(3, {"press fire"})["level"], 2);
  EXPECT_THAT((std::array{arena["hits"], arena["a.x"], arena["b.x"], arena["c.x"]}),
              ElementsAre(1, 3, 2, 1));
}

TEST(Lives, LosingOneResetsWhatAsksForItAndTheLastLosesTheGame) {
  Arena arena(Buttons(1, kDies) + kDrifters, R"("lives": 2, "returns": "outcome")");
  arena.Run(2).Run(1, {"press fire"});
  EXPECT_THAT((std::array{arena["seat.lives"], arena["b.x"], arena["c.x"]}), ElementsAre(1, 3, 0));
  EXPECT_EQ(arena.Run(1).phase(), Phase::kFinished);
  EXPECT_THAT(arena.returns(), ElementsAre(-1));
}

TEST(End, OneSeatsReturnIsItsScore) {
  Arena arena(Buttons(1, kScores), R"("counters": {"score": 10}, "win": "score == 13")");
  EXPECT_THAT(arena.Run(2, {"press fire"}).returns(), ElementsAre(12));
  EXPECT_EQ(arena.Run(1).phase(), Phase::kFinished);
  EXPECT_THAT(arena.returns(), ElementsAre(13));
}

TEST(End, TheFirstToWinBeatsTheRestAndAllAtOnceIsADraw) {
  const std::string keys = R"("seats": 2, "win": "score > 0")";
  EXPECT_THAT(Arena(Buttons(2, kScores), keys).Run(1, {"hold", "press fire"}).returns(),
              ElementsAre(-1, 1));
  Arena both(Buttons(2, kScores), keys);
  EXPECT_THAT(both.Run(1, {"press fire", "press fire"}).returns(), ElementsAre(0, 0));
  EXPECT_TRUE(both.over());
}

TEST(End, TheLastSeatLeftWins) {
  Arena arena(Buttons(3, R"({"add": {"faults": 1}})"),
              R"("seats": 3, "counters": {"faults": {"per_seat": true}}, "lose": "faults")");
  EXPECT_THAT(arena.Run(2, {"hold", "press fire"}).returns(), ElementsAre(0, -1, 0));
  EXPECT_THAT(arena.All("seat.faults"), ElementsAre(0, 1, 0));
  EXPECT_THAT(arena.Run(1, {"press fire"}).returns(), ElementsAre(-1, -1, 1));
}

TEST(End, SeatsThatPlayForScoreGoOnAlone) {
  Arena arena(Buttons(2, kDies), R"("seats": 2, "lives": 1, "returns": "score")");
  EXPECT_FALSE(arena.Run(3, {"press fire"}).over());
  EXPECT_TRUE(arena.Run(1, {"hold", "press fire"}).over());
}

TEST(End, TheTimeLimitTruncates) {
  const std::string file = FileOf(R"({"name": "dot"})", R"("time_limit": 2)");
  EXPECT_EQ(Arena(GameOf(file)).Run(16).phase(), Phase::kTruncated);
  EXPECT_EQ(Arena(GameOf(file, {{"time_limit", "1"}})).Run(8).phase(), Phase::kTruncated);
}

}  // namespace
}  // namespace odeon::arcade
