#pragma once

#include <absl/status/statusor.h>

#include <string>
#include <string_view>
#include <vector>

#include "odeon/cli/tournaments/setup.h"

namespace odeon::cli {

// An entrant as the organiser gives it: a bot, a command, or else a remote player.
struct EntrantEntry {
  v1::Entrant entrant;     // Its bot may be an engine, which the server cannot run.
  EntrantCommand command;  // It has words only if it is one.
  Settings parameters;     // For its bot, where that does not give them itself.
};

// For each kind of bot: the parameters of those that give none of that name.
using BotParameters = std::map<std::string, Settings>;

// The path of the next entrant's mistakes.
std::string NextEntrantPath(const TournamentSetup& setup);

// The setup needs its name, its game and the stable's folder first.
void AddEntrant(TournamentSetup& setup, EntrantEntry entry, const BotParameters& shared = {});

// Words are parted by spaces, except between single or double quotes. Nothing else is special.
absl::StatusOr<std::vector<std::string>> SplitCommand(std::string_view line);

}  // namespace odeon::cli
