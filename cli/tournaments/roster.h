#pragma once

#include <string>

#include "odeon/cli/output.h"
#include "odeon/cli/tournaments/lineup.h"

namespace odeon::cli {

// Adds an entrant for each row of a CSV file. What is wrong goes to the setup's mistakes, and rows
// that are no entrants are told to `output`.
void AddRoster(TournamentSetup& setup, const std::string& path, const BotParameters& shared,
               Output& output);

}  // namespace odeon::cli
