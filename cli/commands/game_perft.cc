#include "odeon/cli/command.h"
#include "odeon/cli/game_choice.h"
#include "odeon/cli/layout.h"
#include "odeon/cli/progress.h"
#include "odeon/engine/game_tree.h"

namespace odeon::cli {
namespace {

// Each step of a path takes a few frames of the stack.
constexpr int kMaxPathSteps = 1000;

class GamePerft final : public Command {
 public:
  void Declare(Usage& usage) override {
    usage.Add(game_.Argument());
    usage.Add({.name = "--depth",
               .value = "N",
               .help = "The number of steps in a path.",
               .read = Number(depth_, 0, kMaxPathSteps),
               .required = true});
    usage.Add(game_.SetFlag());
    usage.Add(game_.world.Flag());
    usage.details =
        "Games that end sooner do not count. Each outcome of chance is a path of its own.";
    usage.examples = {"game perft connect_four --depth 7",
                      "game perft goofspiel --depth 2 --set cards=4"};
  }

  absl::Status Run(Context& context) override {
    const auto game = game_.Build(context);
    if (!game.ok()) return game.status();
    Progress progress(context.output(), "paths");
    const uint64_t nodes = Perft(**game, depth_, [&](uint64_t so_far) { progress.Update(so_far); });
    context.output().Print(
        Json().Add("game", (*game)->schema().name).Add("depth", depth_).Add("nodes", nodes),
        Counted(nodes, "path", "paths") + " of " + Counted(depth_, "step", "steps") + "\n");
    return absl::OkStatus();
  }

 private:
  GameChoice game_;
  int depth_ = 0;
};

}  // namespace

std::unique_ptr<Command> GamePerftCommand() { return std::make_unique<GamePerft>(); }

}  // namespace odeon::cli
