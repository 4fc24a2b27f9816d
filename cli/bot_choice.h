#pragma once

#include <absl/status/statusor.h>

#include <string>

#include "odeon/bots/controller.h"
#include "odeon/cli/context.h"

namespace odeon::cli {

// What a BOT can be, for the help.
std::string BotChoices();

// The bot that a BOT on the command line names: a built-in one, for the context's games, or an
// engine, which is started for `games_at_once` games. It borrows the context.
absl::StatusOr<Entrant> ChooseBot(const std::string& word, const Context& context,
                                  int games_at_once = 1);

}  // namespace odeon::cli
