#pragma once

#include <absl/status/status.h>

#include <memory>
#include <string_view>
#include <vector>

#include "odeon/bots/controller.h"

namespace odeon {

// The names of the arcade games that have a script, in order.
std::vector<std::string_view> ScriptedArcadeGames();

// For one of those. It may be an edited copy, so this names the first thing that the script reads
// or presses and the game lacks.
absl::Status CheckArcadeScript(const Schema& schema);

// Plays a game that has passed that check. It takes speeds to be those of the built-in game.
std::unique_ptr<Controller> MakeArcadePlayer(const Schema& schema);

}  // namespace odeon
