#include "odeon/storage/sqlite/games.h"

namespace odeon::sqlite {

bool AddGame(Connection& connection, const GameRecord& record) {
  if (const std::optional<GameRecord> known = FindGame(connection, record.name, record.version)) {
    return known->source == record.source;
  }
  connection.Run(
      "INSERT INTO games VALUES (CAST(? AS TEXT), ?, CAST(? AS TEXT), ?, CAST(? AS TEXT), ?)",
      record.name, record.version, record.creator, record.source.size(), record.summary,
      record.source);
  connection.Run("INSERT OR IGNORE INTO game_names VALUES (CAST(? AS TEXT), ?, CAST(? AS TEXT))",
                 record.name, record.version, record.creator);
  return true;
}

bool MakeLatest(Connection& connection, const std::string& name, int version) {
  if (connection.Integer("SELECT 1 FROM games WHERE name = CAST(? AS TEXT) AND version = ?", name,
                         version) == 0) {
    return false;
  }
  connection.Run("UPDATE game_names SET version = ? WHERE name = CAST(? AS TEXT)", version, name);
  return true;
}

std::optional<GameRecord> FindGame(Connection& connection, const std::string& name, int version) {
  Query row = connection.Select(
      "SELECT summary, creator, source FROM games WHERE name = CAST(? AS TEXT) AND version = ?",
      name, version);
  if (!row.Next()) return std::nullopt;
  return GameRecord{name, version, std::string(row.Bytes(0)), std::string(row.Bytes(1)),
                    std::string(row.Bytes(2))};
}

std::vector<LatestGame> ListLatestGames(Connection& connection, const std::string& first,
                                        int limit) {
  std::vector<LatestGame> games;
  Query rows = connection.Select(
      "SELECT name, version, summary, owner FROM game_names CROSS JOIN games USING (name, version) "
      "WHERE name >= CAST(? AS TEXT) ORDER BY name LIMIT ?",
      first, limit);
  while (rows.Next()) {
    games.push_back({std::string(rows.Bytes(0)), static_cast<int>(rows.Integer(1)),
                     std::string(rows.Bytes(2)), std::string(rows.Bytes(3))});
  }
  return games;
}

GameTotals TotalOfGames(Connection& connection, const std::optional<std::string>& creator) {
  Query row =
      creator ? connection.Select(
                    "SELECT count(*), sum(source_bytes) FROM games WHERE creator = CAST(? AS TEXT)",
                    *creator)
              : connection.Select("SELECT count(*), sum(source_bytes) FROM games");
  row.Next();
  return {row.Integer(0), row.Integer(1)};
}

}  // namespace odeon::sqlite
