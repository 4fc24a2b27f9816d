// What formulas come to.

#include "games/arcade/arena.h"

namespace odeon::arcade {
namespace {

double ValueOf(const std::string& formula) {
  Arena arena(R"({"name": "post", "count": 2, "x": "30 + 200 * index"},
                 {"name": "dot", "x": 50, "variables": {"result": 0, "fast": 3}, "components":
                   {"type": "ModifyGameObjectProperty", "set": {"result": ")" +
                  formula + "\"}}}",
              R"("counters": {"coins": 7})");
  return arena.Run(1)["dot.result"];
}

TEST(Formula, ComesToWhatItDoesOnPaper) {
  for (const auto& [formula, value] :
       std::vector<std::pair<std::string, double>>{{"1 + 2 * 3", 7},
                                                   {"(1 + 2) * 3", 9},
                                                   {"8 - 3 - 2", 3},
                                                   {"12 / 4 / 2", 1.5},
                                                   {"-2 * -3", 6},
                                                   {"-7 % 3", 2},
                                                   {"-1.5", -1.5},
                                                   {"+ .5", 0.5},
                                                   {"1 < 2", 1},
                                                   {"2 <= 1", 0},
                                                   {"3 = 3", 1},
                                                   {"3 != 3", 0},
                                                   {"1 or 1 and 0", 1},
                                                   {"not 1 == 2", 1},
                                                   {"!0 && (0 || 2)", 1},
                                                   {"TRUE AND NOT false", 1},
                                                   {"abs(-3) + sign(-9)", 2},
                                                   {"floor(-0.5)", -1},
                                                   {"round(2.5)", 3},
                                                   {"sqrt(81)", 9},
                                                   {"sqrt(-1)", 0},
                                                   {"sin(30)", 0.5},
                                                   {"cos(180)", -1},
                                                   {"min(2, 1) + max(3, 4)", 5},
                                                   {"random(4, 4)", 4},
                                                   {"coins * level", 7},
                                                   {"x + self.width", 58},
                                                   {"post.x", 30},
                                                   {"count(post)", 2},
                                                   {"dt", 0.125},
                                                   {"fast", 3}}) {
    EXPECT_EQ(ValueOf(formula), value) << formula;
  }
}

TEST(Formula, Saturates) {
  EXPECT_EQ(ValueOf("99999999999999999999999 * 99999999999 / 1000000"), 2000);
  EXPECT_EQ(ValueOf("-1 / 0"), -500'000);
  EXPECT_EQ(ValueOf("0 / 0 + 5 % 0"), 0);
}

TEST(Formula, TakesTheWordsOfItsUnit) {
  EXPECT_EQ(Arena(R"({"name": "dot", "vx": "-very_fast + slow * level"})")["dot.vx"], -280);
}

TEST(Formula, TheLongestAndDeepestAreWorkedOut) {
  EXPECT_EQ(ValueOf(std::string(249, '(') + "1" + std::string(249, ')')), 1);
  std::string nested;
  for (int i = 0; i < 124; ++i) nested += "1+(";
  EXPECT_EQ(ValueOf(nested + "1" + std::string(124, ')')), 125);
}

}  // namespace
}  // namespace odeon::arcade
