#pragma once

#include <absl/status/statusor.h>

#include "odeon/bots/bot_spec.h"
#include "odeon/bots/controller.h"
#include "odeon/cli/output.h"

namespace odeon::cli::uci {

// The bot "uci:PATH,KEY=VALUE...", with engines running for `games_at_once` games. An engine that
// fails resigns that game, and `output`, which is borrowed, is told why.
//
// InvalidArgument for a wrong spec, and FailedPrecondition for a program that does not speak UCI.
absl::StatusOr<Entrant> StartBot(const BotSpec& spec, int games_at_once, Output& output);

// What StartBot would find wrong without starting the program, which may not be trusted.
absl::Status CheckBot(const BotSpec& spec);

}  // namespace odeon::cli::uci
