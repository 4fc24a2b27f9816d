// The bots in coffee_market and sokoban.

#include <gtest/gtest.h>

#include "bots/fresh_turn.h"
#include "games/table.h"
#include "odeon/bots/built_in.h"
#include "odeon/bots/scripted_trader.h"
#include "odeon/games/built_in.h"
#include "odeon/worlds/generators/network.h"

namespace odeon {
namespace {

std::unique_ptr<Controller> SeededBot(const std::string& spec, uint64_t seed) {
  return spec == "trader" ? MakeTrader({}) : MakeBot(spec, DeriveSeed(seed, "test", 0)).value();
}

// Of the seats that can act, the lowest always answers first.
std::vector<int32_t> Returns(const std::shared_ptr<const Game>& game,
                             const std::vector<std::string>& specs, uint64_t seed) {
  std::vector<std::unique_ptr<Controller>> bots;
  bots.reserve(specs.size());
  for (const std::string& spec : specs) bots.push_back(SeededBot(spec, seed));
  Table table(game, seed);
  while (!table.over()) {
    std::vector<SeatMove> moves;
    for (int seat = 0; seat < std::ssize(bots) && moves.empty(); ++seat) {
      if (!game->CanAct(table.state(), seat)) continue;
      FreshTurn turn(*game, table.state(), seat);
      const Answer answer = bots[seat]->Act(turn);
      if (!turn.Allows(answer)) throw std::runtime_error(specs[seat] + " answered illegally");
      moves.push_back({seat, *answer});
    }
    table.Step(moves);
  }
  return table.returns();
}

// In half of the games it answers first, and in half last.
int WinsOverRandom(const std::string& spec, int games, std::optional<GivenWorld> world = {}) {
  const auto game = BuiltInGames().Build("coffee_market", 1, {}, std::move(world)).value();
  int wins = 0;
  for (int index = 0; index < games; ++index) {
    const int own = index % 2;
    std::vector<std::string> specs(2, "random");
    specs[own] = spec;
    const std::vector<int32_t> returns = Returns(game, specs, index);
    wins += returns[own] > std::max(returns[1 - own], 0) ? 1 : 0;
  }
  return wins;
}

GivenWorld PlainNetwork(int nodes) {
  Random random(1);
  return GivenWorld::Of({std::make_shared<const World>(Network({.nodes = nodes}, random))});
}

TEST(Trader, BeatsRandomWhetherItAnswersFirstOrLast) {
  EXPECT_EQ(WinsOverRandom("trader", 100), 100);
  EXPECT_GE(WinsOverRandom("trader", 40, PlainNetwork(100)), 38);
}

TEST(Trader, PlaysInASingleTownAndAmongItsLikes) {
  const auto game =
      BuiltInGames().Build("coffee_market", 1, {{"seats", "3"}}, PlainNetwork(1)).value();
  for (uint64_t seed = 0; seed < 10; ++seed) {
    EXPECT_GE(Returns(game, {"trader", "trader", "trader"}, seed)[0], 0);
  }
}

TEST(Mcts, TradesAtAProfitOnANetworkThatItCannotLoad) {
  EXPECT_GE(WinsOverRandom("mcts:300", 10, PlainNetwork(100)), 9);
}

TEST(Mcts, SolvesTheFirstLevelsOfSokoban) {
  const auto game = TestGame("sokoban", {{"levels", "12"}});
  EXPECT_EQ(Returns(game, {"mcts"}, 1)[0], 12);
}

}  // namespace
}  // namespace odeon
