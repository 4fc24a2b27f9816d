// The scripted bot in the arcade games, which also shows that each can be won and lost.

#include <absl/strings/str_replace.h>
#include <gmock/gmock.h>

#include "bots/fresh_turn.h"
#include "odeon/bots/built_in.h"
#include "odeon/engine/conformance/walk.h"
#include "odeon/games/arcade/built_in.h"
#include "odeon/games/arcade/game_file.h"

namespace odeon {
namespace {

// A built-in game, with every `from` of its source replaced.
std::shared_ptr<const Game> Edited(std::string_view name, const std::string& from = "",
                                   const std::string& to = "") {
  const GameDefinition& original =
      *std::ranges::find(arcade::BuiltInGames(), name, &GameDefinition::name);
  const std::string source = absl::StrReplaceAll(original.source, {{from, to}});
  return BuildGame(arcade::ReadGameFile(source).game.value()).value();
}

struct Result {
  std::string outcome;
  int64_t score = 0;
};

// Of each seat, for a whole game.
std::vector<Result> Play(const Game& game, const std::vector<std::string>& specs, int seed) {
  std::vector<std::unique_ptr<Controller>> bots;
  bots.reserve(specs.size());
  for (const std::string& spec : specs) {
    bots.push_back(MakeBot(spec, DeriveSeed(seed, "test", bots.size())).value());
  }
  FastChance chance(seed);
  State state;
  game.Start(state, chance);
  game.EnterAwaitedWorld(state, chance);
  while (game.PhaseOf(state) == Phase::kPlaying) {
    std::vector<SeatMove> moves;
    for (int seat = 0; seat < std::ssize(bots); ++seat) {
      FreshTurn turn(game, state, seat);
      moves.push_back({seat, bots[seat]->Act(turn).value()});
    }
    conformance::Advance(game, state, moves, chance);
  }
  const View view = FreshView(game, state, Viewer::kReferee);
  const AttributeSchema& outcome = *game.schema().FindAttribute(Schema::kActorKind, "outcome");
  std::vector<Result> results;
  for (int row = 1; row <= std::ssize(bots); ++row) {
    results.push_back({game.schema().ValueText(outcome.domain, view.Get(outcome, row).value()),
                       view.Get("seat", "score", row).value()});
  }
  return results;
}

class SoloArcadeGame : public testing::TestWithParam<const char*> {};

TEST_P(SoloArcadeGame, ScriptedOutscoresRandomUntilItWinsAndRandomLoses) {
  const auto game = Edited(GetParam());
  bool has_won = false;
  for (int seed = 1; seed <= 10 && !has_won; ++seed) {
    SCOPED_TRACE(seed);
    const Result scripted = Play(*game, {"scripted"}, seed)[0];
    const Result random = Play(*game, {"random"}, seed)[0];
    EXPECT_GT(scripted.score, 2 * random.score);
    EXPECT_EQ(random.outcome, "lost");
    has_won = scripted.outcome == "won";
  }
  EXPECT_TRUE(has_won);
}

INSTANTIATE_TEST_SUITE_P(, SoloArcadeGame,
                         testing::Values("asteroids", "breakout", "invaders", "kaboom",
                                         "maze_chase", "orbital"),
                         [](const auto& each) { return std::string(each.param); });

TEST(ScriptedArcade, BeatsRandomAtPongFromEitherSeat) {
  const auto game = Edited("pong");
  for (const int seat : {0, 1}) {
    std::vector<std::string> specs = {"random", "random"};
    specs[seat] = "scripted";
    const std::vector<Result> results = Play(*game, specs, 1);
    EXPECT_EQ(results[seat].outcome, "won");
    EXPECT_EQ(results[1 - seat].outcome, "lost");
    EXPECT_LE(results[1 - seat].score, 1);
  }
}

TEST(ScriptedArcade, PlaysAnEditedCopy) {
  const Result result = Play(*Edited("kaboom", "level > 6", "level > 1"), {"scripted"}, 1)[0];
  EXPECT_EQ(result.outcome, "won");
  EXPECT_EQ(result.score, 10);
}

TEST(ScriptedArcade, PlaysOnWhereWhatItLooksForIsGone) {
  const auto no_ball = Edited("breakout", R"("name":"ball")", R"("name":"ball","count":0)");
  State state;
  FastChance chance(1);
  no_ball->Start(state, chance);
  FreshTurn turn(*no_ball, state, 0);
  ASSERT_THAT(turn.view().Rows(turn.schema().FindKind("ball").value()), testing::IsEmpty());
  EXPECT_TRUE(turn.Allows(MakeBot("scripted", {}).value()->Act(turn)));
}

TEST(ScriptedArcade, NamesWhatAnEditedCopyLacks) {
  const auto refusal = [](const std::shared_ptr<const Game>& game) {
    return std::string(FindBot("scripted").value().check(game->schema()).message());
  };
  EXPECT_EQ(refusal(Edited("kaboom", "buckets", "pails")),
            R"(scripted needs "buckets", which this kaboom lacks)");
  EXPECT_EQ(refusal(Edited("maze_chase", "afraid", "scared")),
            R"(scripted needs "ghost.afraid", which this maze_chase lacks)");
  EXPECT_EQ(refusal(Edited("orbital", "fire", "jump")),
            R"(scripted needs the key "fire", which this orbital lacks)");
  EXPECT_THROW(Play(*Edited("orbital", "fire", "jump"), {"scripted"}, 1), std::invalid_argument);
}

}  // namespace
}  // namespace odeon
