#include <limits>

#include "odeon/cli/bot_matches.h"
#include "odeon/cli/command.h"
#include "odeon/cli/replay_source.h"

namespace odeon::cli {
namespace {

class ReplayFork final : public Command {
 public:
  void Declare(Usage& usage) override {
    usage.Add(StoredMatchArgument(from_.match_id, /*required=*/true));
    usage.Add({.name = "--step",
               .value = "N",
               .help = "The last step that is shared. 0 is the start.",
               .read = Number(from_.step, 0, std::numeric_limits<int>::max()),
               .required = true});
    usage.Add(SeedFlag(run_.matches().seed, "Makes the bots repeatable."));
    run_.Declare(usage);
    usage.details = "A fork has the match's chance, and never counts towards ratings.";
    usage.examples = {"replay fork ID --step 6 first random",
                      "replay fork ID --step 6 random random --count 1000"};
  }

  absl::Status Run(Context& context) override {
    const absl::StatusOr<std::string> id = StoredMatchId(context, from_.match_id);
    if (!id.ok()) return id.status();
    run_.matches().fork = ForkPoint{*id, from_.step};
    return run_.Run(context);
  }

 private:
  ForkPoint from_;
  BotMatches run_;
};

}  // namespace

std::unique_ptr<Command> ReplayForkCommand() { return std::make_unique<ReplayFork>(); }

}  // namespace odeon::cli
