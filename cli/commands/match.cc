#include "odeon/cli/bot_matches.h"
#include "odeon/cli/command.h"
#include "odeon/cli/game_choice.h"

namespace odeon::cli {
namespace {

class Match final : public Command {
 public:
  void Declare(Usage& usage) override {
    usage.Add(game_.Argument());
    usage.Add(game_.SetFlag());
    usage.Add(game_.world.Flag());
    usage.Add(SeedFlag(run_.matches().seed, "Makes the deals and the bots repeatable."));
    run_.Declare(usage);
    usage.details = "The number of bots sets the number of seats, where a game lets it vary.";
    usage.examples = {"match tic_tac_toe random first",
                      "match connect_four random random --count 1000 --seed 1 --json",
                      "match goofspiel random random first --set cards=6 --clock 10+0.1"};
  }

  absl::Status Run(Context& context) override {
    if (absl::Status status = game_.OnServer(context, run_.matches()); !status.ok()) return status;
    return AsUsageIfUnknown(run_.Run(context));
  }

 private:
  GameChoice game_;
  BotMatches run_;
};

}  // namespace

std::unique_ptr<Command> MatchCommand() { return std::make_unique<Match>(); }

}  // namespace odeon::cli
