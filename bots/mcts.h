#pragma once

#include <absl/status/statusor.h>

#include <cstdint>
#include <memory>

#include "odeon/bots/bot_spec.h"
#include "odeon/bots/controller.h"
#include "odeon/engine/catalogue.h"

namespace odeon {

// The bot "mcts", which searches the games of that catalogue. InvalidArgument names a wrong
// parameter.
absl::StatusOr<Entrant> MctsEntrant(const BotSpec& spec, const Catalogue& games);

// The same for one game, and within a server's limit: see FindServerBot.
absl::StatusOr<Entrant> BoundedMctsEntrant(const BotSpec& spec, std::shared_ptr<const Game> game,
                                           const Catalogue& games, int64_t most_simulations);

}  // namespace odeon
