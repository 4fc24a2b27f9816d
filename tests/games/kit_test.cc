// Each check of the conformance kit can fail, and says where.

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <odeon/testing.h>

#include "games/broken_games.h"
#include "games/test_games.h"

namespace odeon {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

struct Case {
  const char* flaw;
  const char* check;
  const char* pattern;
  bool has_line = true;
};

void PrintTo(const Case& each, std::ostream* stream) { *stream << each.flaw; }

class Mistake : public testing::TestWithParam<Case> {};

INSTANTIATE_TEST_SUITE_P(
    , Mistake,
    testing::Values(
        Case{"declaration", "declaration", "\"scene.total\" is declared twice", false},
        Case{"determinism", "determinism", "scene.noise is [01], and then [01]"},
        Case{"restoring", "restoring", "cannot play \"\\+2\", and then can.*OnRestore"},
        Case{"legality", "legality", "has \"\\+1\" twice"},
        Case{"validator", "legality", "disagree on \"\\+3\""},
        Case{"dead_ends", "dead_ends", "is offered \"add\", and then no amount"},
        Case{"no_start", "dead_ends", "nobody can act at the start", false},
        Case{"termination", "termination", "not ended after 10000 steps"},
        Case{"returns", "returns", "player.return set to 2, outside its range of -1 to 1"},
        Case{"rules", "rules", "scene.total set to ., outside its range of 0 to 5"},
        Case{"views", "views", "player.smile of .* is (hidden|no), and then (no|hidden)"},
        Case{"secrecy", "secrecy", "player.card of .* is hidden from .* in its view player.smile"},
        Case{"secrecy_of_options", "secrecy", "player.card of .* is hidden from .* play \"\\+3\""},
        Case{"spelling", "spelling", "move 3 is written \"\\+1\""},
        Case{"sampling", "sampling", "the deck \"card\" has 1 cards left, and 2"},
        Case{"sampler", "sampling", "scene.total is ., and then 0"}),
    [](const auto& each) { return each.param.flaw; });

TEST_P(Mistake, FailsItsCheck) {
  const CheckReport report = CheckGame(BrokenGame(), {{"flaw", GetParam().flaw}}).value();
  ASSERT_TRUE(report.flaw);
  EXPECT_EQ(report.flaw->check, GetParam().check);
  EXPECT_THAT(report.flaw->what, ContainsRegex(GetParam().pattern));
  EXPECT_EQ(!report.flaw->moves.empty(), GetParam().has_line);
}

TEST(Kit, TheSameGamePassesWithoutItsMistakes) {
  EXPECT_TRUE(Conforms(BrokenGame()));
  const CheckReport report = CheckGame(BrokenGame()).value();
  EXPECT_EQ(report.games, 100);
  EXPECT_GT(report.steps, 300);
  EXPECT_THAT(report.unsearchable, IsEmpty());
}

TEST(Kit, TheHelperFailsWithTheCommandThatLeadsThere) {
  const testing::AssertionResult result = Conforms(BrokenGame(), {{"flaw", "returns"}});
  EXPECT_FALSE(result);
  EXPECT_THAT(result.message(), HasSubstr("game step broken --seed 0 --set flaw=returns +"));
  EXPECT_FALSE(Conforms(BrokenGame(), {{"flaw", "unheard_of"}}));
}

TEST(Kit, ACommandIsQuotedForAShell) {
  const Flaw flaw{.game = "go", .settings = {{"name", "it's $x"}}, .moves = {"put 3", "-1"}};
  EXPECT_EQ(flaw.Command("odeon"),
            R"(odeon game step go --seed 0 --set 'name=it'\''s $x' -- 'put 3' -1)");
}

TEST(Kit, AGameThatCannotBeSearchedPassesAndIsToldWhy) {
  const CheckReport report = CheckGame(*TestGames().Find("smuggler").value()).value();
  EXPECT_FALSE(report.flaw);
  EXPECT_THAT(report.unsearchable, HasSubstr("scene.cove"));
}

TEST(Kit, AStepLimitThatIsOutOfReachIsNoEnd) {
  const Catalogue games = TestGames();
  const GameDefinition& endless = *games.Find("endless").value();
  EXPECT_TRUE(Conforms(endless));
  EXPECT_THAT(Conforms(endless, {{"steps", "1000000000"}}).message(),
              HasSubstr("not ended after 200000 steps"));
}

}  // namespace
}  // namespace odeon
