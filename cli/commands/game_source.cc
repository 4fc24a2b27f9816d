#include "odeon/cli/command.h"
#include "odeon/cli/game_choice.h"

namespace odeon::cli {
namespace {

class GameSource final : public Command {
 public:
  void Declare(Usage& usage) override {
    usage.Add(game_.Argument());
    usage.details = "It is on one line, without comments and with its keys in order.";
    usage.examples = {"game source kaboom", "game source pong --json"};
  }

  absl::Status Run(Context& context) override {
    const absl::StatusOr<GameDefinition> game = game_.Find(context);
    if (!game.ok()) return game.status();
    if (game->source.empty()) {
      return absl::FailedPreconditionError(game->name + " is written in C++, not as JSON");
    }
    if (context.output().json()) {
      context.output().Print(
          Json().Add("name", game->name).Add("version", game->version).Add("source", game->source),
          "");
    } else {
      context.output().Pass(game->source + "\n");
    }
    return absl::OkStatus();
  }

 private:
  GameChoice game_;
};

}  // namespace

std::unique_ptr<Command> GameSourceCommand() { return std::make_unique<GameSource>(); }

}  // namespace odeon::cli
