#pragma once

#include <absl/status/status.h>

#include <filesystem>
#include <string>

#include "odeon/storage/sqlite/connection.h"

// The tables and their versions. Like Connection, these throw when SQLite fails.

namespace odeon::sqlite {

// Succeeds if the database is empty or a sound store that this program can use. Writes nothing, and
// takes time in proportion to the live matches, not to the ended ones.
absl::Status Inspect(Connection& connection, const std::filesystem::path& file);

// Brings an inspected database to the current version, in one transaction for each.
void Migrate(Connection& connection);

std::string ReadSecret(Connection& connection);

}  // namespace odeon::sqlite
