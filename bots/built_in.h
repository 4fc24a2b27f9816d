#pragma once

// The built-in bots. A spec is NAME[:ARGUMENT][,KEY=VALUE]..., as in "random".
//
//   random  Picks uniformly among the legal moves, or where they are too many to list, among the
//           actions and then among each choice's options. It never declines.
//   first   Plays the legal move with the least index.
//   mcts    Monte Carlo tree search, as in "mcts:1000". docs/bots.md has its parameters.

#include <absl/status/statusor.h>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "odeon/bots/controller.h"
#include "odeon/games/built_in.h"

namespace odeon {

std::vector<std::string> BotNames();

// A bot labelled with its spec. InvalidArgument names the cause, or the nearest known bots. `games`
// are those that it can search.
absl::StatusOr<Entrant> FindBot(std::string_view spec, const Catalogue& games = BuiltInGames());

// One controller of that bot. The same seed gives the same answers to the same turns.
absl::StatusOr<std::unique_ptr<Controller>> MakeBot(std::string_view spec, const Seed& seed,
                                                    const Catalogue& games = BuiltInGames());

}  // namespace odeon
