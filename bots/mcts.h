#pragma once

#include <absl/status/statusor.h>

#include "odeon/bots/bot_spec.h"
#include "odeon/bots/controller.h"
#include "odeon/engine/catalogue.h"

namespace odeon {

// The bot "mcts", which searches the games of that catalogue. InvalidArgument names a wrong
// parameter.
absl::StatusOr<Entrant> MctsEntrant(const BotSpec& spec, const Catalogue& games);

}  // namespace odeon
