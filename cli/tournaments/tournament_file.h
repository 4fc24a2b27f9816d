#pragma once

#include <absl/status/statusor.h>

#include <string>

#include "odeon/cli/context.h"
#include "odeon/cli/tournaments/setup.h"

namespace odeon::cli {

// Reads a tournament's file and its roster, and needs no server. It fails only if the file is no
// TOML; other mistakes are in the setup, which is still to be settled.
absl::StatusOr<TournamentSetup> ReadTournamentFile(const std::string& path, const Context& context);

}  // namespace odeon::cli
