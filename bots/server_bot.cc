#include "odeon/bots/server_bot.h"

#include <utility>

#include "odeon/bots/bot_spec.h"
#include "odeon/bots/built_in.h"
#include "odeon/bots/mcts.h"

namespace odeon {

absl::StatusOr<Entrant> FindServerBot(std::string_view spec, std::shared_ptr<const Game> game,
                                      const Catalogue& games, int64_t most_simulations) {
  const absl::StatusOr<BotSpec> parsed = ParseBotSpec(spec);
  if (!parsed.ok()) return parsed.status();
  if (parsed->name == "mcts") {
    return BoundedMctsEntrant(*parsed, std::move(game), games, most_simulations);
  }
  absl::StatusOr<Entrant> bot = FindBot(spec, games);
  if (!bot.ok() || !bot->check) return bot;
  const absl::Status fits = bot->check(game->schema());
  if (!fits.ok()) return absl::InvalidArgumentError(fits.message());
  return bot;
}

}  // namespace odeon
