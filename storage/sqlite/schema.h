#pragma once

#include <absl/status/status.h>

#include <filesystem>
#include <span>
#include <string>

#include "odeon/storage/sqlite/connection.h"

// The tables and their versions. Like Connection, these throw when SQLite fails.

namespace odeon::sqlite {

// Succeeds if the database is empty or a sound store that this program can use. Writes nothing, and
// takes time in proportion to the live matches, not to the ended ones.
absl::Status Inspect(Connection& connection, const std::filesystem::path& file);

// Migration N leads from version N to N + 1.
using Migration = void (*)(Connection&);
std::span<const Migration> Migrations();

// Brings an inspected database to the last version, in one transaction for each.
void Migrate(Connection& connection, std::span<const Migration> migrations = Migrations());

std::string ReadSecret(Connection& connection);

}  // namespace odeon::sqlite
