#pragma once

#include "odeon/storage/sqlite/connection.h"
#include "odeon/storage/world_store.h"

// What WorldStore describes. Like Connection, these throw. The writes need a transaction.

namespace odeon::sqlite {

std::vector<WorldRecord> ListWorlds(Connection& connection);
std::optional<std::string> ReadWorldRow(Connection& connection, int64_t id, int level, int part);
bool WasPlayedIn(Connection& connection, const std::string& digest);

int64_t BeginWorld(Connection& connection);
void AppendToWorld(Connection& connection, int64_t id, std::span<const WorldRow> rows);
void SaveWorld(Connection& connection, const WorldRecord& record);
bool EraseWorld(Connection& connection, int64_t id);

}  // namespace odeon::sqlite
