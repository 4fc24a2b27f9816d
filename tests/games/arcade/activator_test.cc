// When components are active.

#include "games/arcade/arena.h"

namespace odeon::arcade {
namespace {

// A probe at 100, 120, whose component is active on `when`.
std::string Probe(const std::string& when, const std::string& keys = "",
                  const std::string& more = "") {
  return R"({"name": "probe", "x": 100, "variables": {"acts": 0}, )" + keys + R"("components": [)" +
         more + R"({"type": "ModifyGameObjectProperty", "add": {"acts": 1}, "when": )" + when +
         "}]}";
}

// "#" for each step in which it acted. The moves are those of the first steps.
std::string Acts(Arena arena, int steps, const std::vector<std::string>& moves = {}) {
  std::string acts;
  for (int step = 0; step < steps; ++step) {
    const double before = arena["probe.acts"];
    arena.Run(1, {step < std::ssize(moves) ? moves[step] : "hold"});
    acts += arena["probe.acts"] > before ? '#' : '.';
  }
  return acts;
}

// It is at 83, 88 and so on, and so touches the probe after steps 3 to 5.
constexpr const char* kPasser =
    R"(, {"name": "passer", "x": 78, "vx": 40, "collision": "discrete"})";

TEST(Collision, CountsOnEnteringOrAllTheWhile) {
  EXPECT_EQ(Acts(Arena(Probe(R"({"type": "collision", "with": "passer"})") + kPasser), 8),
            "..#.....");
  EXPECT_EQ(
      Acts(Arena(Probe(R"({"type": "collision", "with": "passer", "mode": "while"})") + kPasser),
           8),
      "..####..");
}

TEST(Collision, EachNewcomerEntersThoughAnotherIsStillThere) {
  EXPECT_EQ(Acts(Arena(Probe(R"({"type": "collision", "with": ["passer", "sitter"]})") + kPasser +
                       R"(, {"name": "sitter", "x": 100})"),
                 8),
            "#.#.....");
}

TEST(Collision, GrowingOrJumpingIntoSomethingIsEntering) {
  const std::string when = R"({"type": "collision", "with": "post"})";
  const std::string post = R"(, {"name": "post", "x": 120})";
  EXPECT_EQ(
      Acts(Arena(Probe(when, "", R"({"type": "ModifyGameObjectProperty", "add": {"size": 10}}, )") +
                 post),
           6),
      "...#..");
  EXPECT_EQ(
      Acts(Arena(Probe(when, "", R"({"type": "ModifyGameObjectProperty", "set": {"x": 120}}, )") +
                 post),
           4),
      ".#..");
}

TEST(Collision, TellsTheEdgesApart) {
  EXPECT_EQ(Acts(Arena(Probe(R"({"type": "collision", "with": "left"})", R"("vx": -320, )")), 5),
            "..#..");
  EXPECT_EQ(
      Acts(Arena(Probe(R"({"type": "collision", "with": ["right", "top"]})", R"("vx": -320, )")),
           5),
      ".....");
}

TEST(Collision, DrivesAMovementInTheNextCycleThoughTheOtherIsGone) {
  Arena arena(R"({"name": "crate", "x": 100, "components": {"type": "Movement", "speed": 8,
                   "when": {"type": "collision", "with": "shot", "duration": 0.25}}},
                 {"name": "shot", "x": 100, "components": {"type": "Lifetime", "time": 0}})");
  EXPECT_THAT(arena.Trace("crate.x", 4), testing::ElementsAre(100, 101, 102, 102));
}

TEST(Distance, HoldsWhileATargetIsNear) {
  EXPECT_EQ(
      Acts(Arena(Probe(R"({"type": "distance", "to": "passer", "within": 12})") + kPasser), 8),
      ".#####..");
  EXPECT_EQ(Acts(Arena(Probe(R"({"type": "distance", "to": "pointer", "within": 5})")), 4,
                 {"hold", "point none 103 124", "point none 104 124"}),
            ".#..");
}

TEST(Input, HoldsWhileTheKeyIsDownAndASilentSeatKeepsIt) {
  const std::vector<std::string> moves = {"hold", "press fire", "hold", "press none", "press jump"};
  EXPECT_EQ(Acts(Arena(Probe(R"({"type": "input", "key": ["fire", "jump"]})")), 6, moves),
            ".##.##");
  EXPECT_EQ(Acts(Arena(Probe(R"({"type": "input", "key": ["fire", "jump"], "mode": "start"})")), 6,
                 moves),
            ".#..#.");
}

TEST(Input, IsThatOfTheObjectsSeat) {
  Arena arena(Probe(R"({"type": "input", "key": "fire"})", R"("seat": 1, )"), R"("seats": 2)");
  EXPECT_EQ(arena.Run(2, {"press fire", "hold"})["probe.acts"], 0);
  EXPECT_EQ(arena.Run(2, {"press none", "press fire"})["probe.acts"], 2);
}

TEST(Timer, RingsOnceOrAgainAndAgain) {
  EXPECT_EQ(Acts(Arena(Probe(R"({"type": "timer", "after": 0.375})")), 9), "..#......");
  EXPECT_EQ(Acts(Arena(Probe(R"({"type": "timer", "every": 0.375})")), 9), "..#..#..#");
}

TEST(Timer, DrawsItsRangeAnewEachTime) {
  const std::string acts = Acts(Arena(Probe(R"({"type": "timer", "every": [0.25, 0.5]})")), 200);
  for (const char* gap : {"#.#", "#..#", "#...#"}) EXPECT_THAT(acts, testing::HasSubstr(gap));
  for (const char* gap : {"##", "...."}) EXPECT_THAT(acts, testing::Not(testing::HasSubstr(gap)));
}

TEST(Counter, IsCompared) {
  const std::string counting =
      R"({"type": "ModifyGameObjectProperty", "effects": {"add": {"ticks": 1}}}, )";
  for (const auto& [is, acts] : std::map<std::string, std::string>{{"<", "##..."},
                                                                   {"<=", "###.."},
                                                                   {"==", "..#.."},
                                                                   {"!=", "##.##"},
                                                                   {">=", "..###"},
                                                                   {">", "...##"}}) {
    const std::string when =
        R"({"type": "counter", "counter": "ticks", "value": 2, "is": ")" + is + "\"}";
    EXPECT_EQ(Acts(Arena(Probe(when, "", counting), R"("counters": {"ticks": 0})"), 5), acts) << is;
  }
}

TEST(Meter, RunsAtItsRateAndIsCompared) {
  EXPECT_EQ(Acts(Arena(Probe(R"({"type": "meter", "meter": "air", "is": "<", "value": 0.5})"),
                       R"("meters": {"air": {"start": 1, "rate": -2}})"),
                 5),
            "..###");
}

TEST(Property, OfTheObjectOrOfAnother) {
  EXPECT_EQ(
      Acts(Arena(Probe(R"({"type": "property", "property": "acts", "is": "<", "value": 2})")), 4),
      "##..");
  EXPECT_EQ(
      Acts(
          Arena(
              Probe(
                  R"({"type": "property", "of": "passer", "property": "x", "is": ">", "value": 90})") +
              kPasser),
          4),
      "..##");
}

TEST(Property, OfAComponent) {
  const std::string engine = R"({"type": "Movement", "name": "engine", "speed": "8 * age",
                                 "when": {"type": "timer", "every": 0.25}}, )";
  EXPECT_EQ(Acts(Arena(Probe(
                     R"({"type": "property", "of": "engine", "property": "active", "value": true})",
                     "", engine)),
                 4),
            ".#.#");
  EXPECT_EQ(
      Acts(
          Arena(Probe(
              R"({"type": "property", "of": "engine", "property": "speed", "is": ">", "value": 2})",
              "", engine)),
          5),
      "...##");
}

constexpr const char* kTwoTimers =
    R"([{"type": "timer", "every": 0.25}, {"type": "timer", "every": 0.375}])";

TEST(Activators, AListMeansAny) { EXPECT_EQ(Acts(Arena(Probe(kTwoTimers)), 12), ".###.#.###.#"); }

TEST(Conjunction, NeedsAll) {
  EXPECT_EQ(
      Acts(Arena(Probe(std::string(R"({"type": "conjunction", "of": )") + kTwoTimers + "}")), 12),
      ".....#.....#");
}

TEST(Conjunction, LaterPartsSeeTheOtherOfEarlierOnes) {
  EXPECT_EQ(
      Acts(
          Arena(
              Probe(
                  R"({"type": "conjunction", "of": [{"type": "distance", "to": "passer", "within": 12},
                                 "other.x > x"]})") +
              kPasser),
          8),
      "....##..");
}

TEST(Duration, KeepsAnyActivatorOn) {
  EXPECT_EQ(Acts(Arena(Probe(R"({"type": "timer", "every": 0.5, "duration": 0.25})")), 9),
            "...##..##");
  EXPECT_EQ(Acts(Arena(Probe(R"({"type": "condition", "if": "age == 0", "duration": 0.375})")), 5),
            "###..");
}

TEST(Duration, RemembersTheOtherButNeverOneThatTookItsPlace) {
  Arena arena(R"({"name": "sting", "components": [
                   {"type": "ModifyGameObjectProperty", "target": "other", "add": {"hurt": 1},
                    "when": {"type": "distance", "to": "prey", "within": 0, "duration": 10}},
                   {"type": "CreateOnTrigger", "object": "prey", "set": {"y": 0}, "when": "count(prey) == 0"}]},
                 {"name": "prey", "count": 1, "variables": {"hurt": 0}, "components": [
                   {"type": "ModifyGameObjectProperty", "set": {"x": 0}}, {"type": "DestroyOnTrigger", "when": "hurt == 3"}]})");
  EXPECT_EQ(arena.Run(3)["prey.hurt"], 3);
  EXPECT_EQ(arena.Run(5)["prey.hurt"], 0);
}

}  // namespace
}  // namespace odeon::arcade
