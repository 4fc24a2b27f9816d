#include "odeon/bots/built_in.h"

#include <gmock/gmock.h>

#include <map>

#include "bots/fresh_turn.h"
#include "games/test_games.h"
#include "odeon/engine/playout.h"
#include "odeon/engine/scene_keys.h"

namespace odeon {
namespace {

using ::testing::AllOf;
using ::testing::Each;
using ::testing::Gt;
using ::testing::HasSubstr;
using ::testing::Lt;
using ::testing::Pair;
using ::testing::SizeIs;

// A turn whose choices all have the same options.
class FixedOptions final : public FreshTurn {
 public:
  FixedOptions(const FreshTurn& turn, std::vector<ValueRun> options)
      : FreshTurn(turn), options_(std::move(options)) {}

  std::vector<ValueRun> Options(int, std::span<const int32_t>) override { return options_; }

 private:
  std::vector<ValueRun> options_;
};

struct Opening {
  explicit Opening(std::string_view name) : game(TestGames().Build(name, 0, {}).value()) {
    RandomPlayer(*game, FastChance(1)).Start(state);
  }

  FreshTurn turn() const { return {*game, state, 0}; }

  std::shared_ptr<const Game> game;
  State state;
};

std::vector<Move> Answers(std::string_view spec, uint64_t seed, Turn&& turn, int count) {
  const std::unique_ptr<Controller> bot = MakeBot(spec, DeriveSeed(seed, "test", 0)).value();
  std::vector<Move> answers(count);
  for (Move& answer : answers) answer = bot->Act(turn).value();
  return answers;
}

// Asks at every `stride`th step of a random match.
void ExpectLegalAnswersThroughout(const Game& game, Controller& bot, int stride) {
  RandomPlayer player(game, FastChance(1));
  State state;
  player.Start(state);
  do {
    if (state.steps() % stride != 0) continue;
    for (int seat = 0; seat < game.schema().seats(); ++seat) {
      if (!game.CanAct(state, seat)) continue;
      FreshTurn turn(game, state, seat);
      EXPECT_TRUE(turn.Allows(bot.Act(turn))) << game.schema().name << ", step " << state.steps();
    }
  } while (player.Step(state));
}

TEST(BuiltInBots, AnswerLegallyInEveryGame) {
  const Catalogue games = TestGames();
  std::vector<std::string> refused;
  for (const std::string& name : BotNames()) {
    SCOPED_TRACE(name);
    for (const GameDefinition* definition : games.Latest()) {
      const auto game = BuildGame(*definition).value();
      const Entrant bot = FindBot(name == "mcts" ? "mcts:50" : name, games).value();
      if (bot.check && !bot.check(game->schema()).ok()) {
        if (name != "scripted") refused.push_back(definition->name);
      } else {
        // An arcade match has thousands of steps, and so has each of a search's simulations.
        const bool slow = name == "mcts" && !SceneMetadata(game->schema(), "arena").empty();
        ExpectLegalAnswersThroughout(*game, *bot.make({}), slow ? 200 : 1);
      }
    }
  }
  EXPECT_THAT(refused, testing::ElementsAre("faulty", "scramble", "smuggler"));
}

TEST(BuiltInBots, GiveUpWhenOptionsRunOut) {
  const Opening opening("artillery");
  FixedOptions turn(opening.turn(), {});
  for (const char* name : {"first", "random"}) {
    EXPECT_EQ(MakeBot(name, {}).value()->Act(turn), kDecline) << name;
  }
}

TEST(FirstBot, PlaysTheLeastLegalMove) {
  for (const std::string_view name : {"connect_four", "artillery"}) {
    const Opening opening(name);
    std::vector<Move> legal;
    opening.game->LegalMoves(opening.state, 0, legal);
    EXPECT_THAT(Answers("first", 1, opening.turn(), 2), Each(std::ranges::min(legal))) << name;
  }
}

TEST(RandomBot, PicksListedMovesUniformly) {
  std::map<Move, int> counts;
  for (const Move move : Answers("random", 1, Opening("connect_four").turn(), 7000)) ++counts[move];
  EXPECT_THAT(counts, AllOf(SizeIs(7), Each(Pair(testing::_, AllOf(Gt(880), Lt(1120))))));
}

TEST(RandomBot, PicksUniformlyAcrossRunsOfOptions) {
  const Opening opening("artillery");
  const Schema& schema = opening.game->schema();
  std::map<int32_t, int> counts;
  for (const Move move :
       Answers("random", 1, FixedOptions(opening.turn(), {{2, 2}, {7, 9}}), 4000)) {
    ++counts[schema.actions[schema.ActionOf(move)].Decode(move).back()];
  }
  const auto even = AllOf(Gt(880), Lt(1120));
  EXPECT_THAT(counts,
              testing::ElementsAre(Pair(2, even), Pair(7, even), Pair(8, even), Pair(9, even)));
}

TEST(RandomBot, FollowsItsSeed) {
  const Opening opening("artillery");
  EXPECT_EQ(Answers("random", 1, opening.turn(), 20), Answers("random", 1, opening.turn(), 20));
  EXPECT_NE(Answers("random", 1, opening.turn(), 20), Answers("random", 2, opening.turn(), 20));
}

TEST(FindBot, LabelsABotWithItsSpec) { EXPECT_EQ(FindBot("random").value().label, "random"); }

TEST(FindBot, NamesTheCauseOfABadSpec) {
  const std::map<std::string, std::string> causes = {
      {"rnadom", R"(unknown bot "rnadom"; did you mean "random"?)"},
      {"frist:3,a=b", R"(did you mean "first"?)"},
      {"", "choose from first, mcts, random, scripted"},
      {"random:5", R"(takes no argument and no parameters; leave out ":5")"},
      {"first,depth=2", R"(leave out ",depth=2")"}};
  for (const auto& [spec, cause] : causes) {
    const absl::Status status = MakeBot(spec, {}).status();
    EXPECT_TRUE(absl::IsInvalidArgument(status)) << spec;
    EXPECT_THAT(std::string(status.message()), HasSubstr(cause));
  }
}

}  // namespace
}  // namespace odeon
