#include "odeon/bots/server_bot.h"

#include <gmock/gmock.h>

#include <string>

#include "bots/fresh_turn.h"
#include "games/table.h"
#include "games/test_games.h"
#include "odeon/bots/built_in.h"

namespace odeon {
namespace {

TEST(ServerBots, AreRefusedWithTheCause) {
  struct Case {
    const char* game;
    const char* spec;
    const char* cause;
  };
  for (const auto& [game, spec, cause] : std::initializer_list<Case>{
           {"chess", "uci:stockfish", R"(unknown bot "uci")"},
           {"chess", "random,", "KEY=VALUE"},
           {"chess", "scripted", "not chess"},
           {"chess", "mcts:501", "501 simulations are over the limit of 500"},
           {"chess", "mcts:5,Simulations=501", "501 simulations are over the limit of 500"},
           {"chess", "mcts", "1000 simulations are over the limit of 500"},
           {"chess", "mcts:5,movetime=1", "takes no movetime"},
           {"chess", "mcts:5,depht=1", R"(did you mean "depth"?)"},
           {"smuggler", "mcts:5", "mcts cannot play smuggler"}}) {
    const absl::Status status = FindServerBot(spec, TestGame(game), TestGames(), 500).status();
    EXPECT_TRUE(absl::IsInvalidArgument(status)) << spec;
    EXPECT_THAT(std::string(status.message()), testing::HasSubstr(cause));
  }
}

TEST(ServerBots, PlayAsTheSameBotDoesElsewhereAndOutliveTheCatalogue) {
  for (const char* spec : {"random", "first", "mcts:500"}) {
    const Entrant hosted = FindServerBot(spec, TestGame("leduc_poker"), TestGames(), 500).value();
    EXPECT_EQ(hosted.label, spec);
    for (uint64_t deal = 0; deal < 10; ++deal) {
      const Table table(TestGame("leduc_poker"), deal);
      FreshTurn turn(table.game(), table.state(), 0);
      const Seed seed = DeriveSeed(deal, "test", 0);
      EXPECT_EQ(hosted.make({.seed = seed})->Act(turn), MakeBot(spec, seed).value()->Act(turn));
    }
  }
}

}  // namespace
}  // namespace odeon
