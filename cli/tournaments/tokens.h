#pragma once

// The players of a tournament's entrants, and their tokens.

#include <absl/status/statusor.h>

#include <filesystem>
#include <string>

#include "odeon/cli/output.h"
#include "odeon/cli/remote.h"

namespace odeon::cli {

// A new player's token, or a revoked one's next. Empty if the player has a token already.
absl::StatusOr<std::string> AddPlayer(const Remote& remote, const std::string& player);

absl::Status RevokePlayer(const Remote& remote, const std::string& player);
// Makes any earlier one worthless.
absl::StatusOr<std::string> IssueTokenAnew(const Remote& remote, const std::string& player);

// Adds the players of the remote entrants that have no token, and a row for each to a CSV file that
// only its owner can read. It never takes a row away, since a token is shown only once.
absl::Status HandOutTokens(const Remote& remote, const v1::TournamentPlan& plan,
                           const std::filesystem::path& path, Output& output);

}  // namespace odeon::cli
