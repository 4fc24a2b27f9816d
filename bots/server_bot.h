#pragma once

#include <absl/status/statusor.h>

#include <cstdint>
#include <memory>
#include <string_view>

#include "odeon/bots/controller.h"
#include "odeon/engine/catalogue.h"

namespace odeon {

// A built-in bot that a server may run for a client in `game`, which is one of `games` or is
// written as JSON. Its controllers are cheap to make, and it borrows nothing.
//
// InvalidArgument names the cause: an unknown bot, one that cannot play the game, a search that is
// limited by time, or one of more than `most_simulations` a move.
absl::StatusOr<Entrant> FindServerBot(std::string_view spec, std::shared_ptr<const Game> game,
                                      const Catalogue& games, int64_t most_simulations);

}  // namespace odeon
