#include <fmt/format.h>

#include <cmath>
#include <optional>
#include <vector>

#include "odeon/cli/command.h"
#include "odeon/cli/game_choice.h"
#include "odeon/cli/layout.h"
#include "odeon/cli/progress.h"
#include "odeon/engine/playout.h"

namespace odeon::cli {
namespace {

struct Totals {
  uint64_t steps = 0;
  std::vector<double> returns;
};

Totals PlayOut(const Game& game, const Seed& seed, uint64_t count, Progress& progress) {
  // A reading of the clock costs as much as a step.
  constexpr uint64_t kStepsPerUpdate = 50'000;
  const int seats = game.schema().seats();
  Totals totals{.returns = std::vector<double>(seats)};
  RandomPlayer player(game, FastChance(seed));
  State state;
  uint64_t next_update = kStepsPerUpdate;
  for (uint64_t played = 1; played <= count; ++played) {
    player.Start(state);
    player.PlayOut(state);
    totals.steps += state.steps();
    for (int seat = 0; seat < seats; ++seat) {
      totals.returns[seat] += state.Get(game.returns(), Actor::InSeat(seat));
    }
    if (totals.steps >= next_update) {
      next_update = totals.steps + kStepsPerUpdate;
      progress.Update(played);
    }
  }
  return totals;
}

class GamePlayouts final : public Command {
 public:
  void Declare(Usage& usage) override {
    usage.Add(game_.Argument());
    usage.Add({.name = "--count",
               .value = "N",
               .help = "The number of games.",
               .read = Number(count_, 1, kMaxCount),
               .required = true});
    usage.Add(SeedFlag(seed_, "Makes the games repeatable."));
    usage.Add(game_.SetFlag());
    usage.Add(game_.world.Flag());
    usage.details = "Each seat picks uniformly among its complete moves, all on one thread.";
    usage.examples = {"game playouts connect_four --count 100000",
                      "game playouts kuhn_poker --count 1000000 --seed 1 --json"};
  }

  absl::Status Run(Context& context) override {
    const auto game = game_.Build(context);
    if (!game.ok()) return game.status();
    const Seed seed = seed_ ? DeriveSeed(*seed_, "playouts", 0) : RandomSeed();
    Progress progress(context.output(), "games", count_);
    const Totals totals = PlayOut(**game, seed, count_, progress);
    const double seconds = progress.seconds();

    const auto count = static_cast<double>(count_);
    std::vector<double> means = totals.returns;
    for (double& mean : means) mean /= count;
    context.output().Print(
        Json()
            .Add("game", (*game)->schema().name)
            .Add("games", count_)
            .Add("steps", totals.steps)
            .Add("mean_returns", means)
            .Add("seconds", seconds),
        Aligned({{"Games", fmt::format("{} in {:.2f} s, {} a second", Grouped(count_), seconds,
                                       Grouped(std::llround(count / seconds)))},
                 {"Steps", fmt::format("{}, {:.1f} a game", Grouped(totals.steps),
                                       static_cast<double>(totals.steps) / count)},
                 {"Mean returns", fmt::format("{:+.4f}", fmt::join(means, " "))}}));
    return absl::OkStatus();
  }

 private:
  GameChoice game_;
  uint64_t count_ = 0;
  std::optional<uint64_t> seed_;
};

}  // namespace

std::unique_ptr<Command> GamePlayoutsCommand() { return std::make_unique<GamePlayouts>(); }

}  // namespace odeon::cli
