#pragma once

#include "odeon/storage/game_store.h"
#include "odeon/storage/sqlite/connection.h"

// What GameStore describes. Like Connection, these throw. The writes need a transaction.

namespace odeon::sqlite {

// False if the name and version are taken by another source.
bool AddGame(Connection& connection, const GameRecord& record);
// False if there is no such version.
bool MakeLatest(Connection& connection, const std::string& name, int version);

std::optional<GameRecord> FindGame(Connection& connection, const std::string& name, int version);
std::vector<LatestGame> ListLatestGames(Connection& connection, const std::string& first,
                                        int limit);
GameTotals TotalOfGames(Connection& connection, const std::optional<std::string>& creator);

}  // namespace odeon::sqlite
