#include "odeon/storage/sqlite/worlds.h"

namespace odeon::sqlite {
namespace {

// Commits wait while a transaction lasts.
constexpr int kRowsInErasure = 256;
constexpr int64_t kBytesInErasure = int64_t{1} << 20U;

}  // namespace

std::vector<WorldRecord> ListWorlds(Connection& connection) {
  std::vector<WorldRecord> records;
  Query rows = connection.Select("SELECT id, digest, summary FROM worlds ORDER BY id");
  while (rows.Next()) {
    records.push_back({rows.Integer(0), std::string(rows.Bytes(1)), std::string(rows.Bytes(2))});
  }
  return records;
}

std::optional<std::string> ReadWorldRow(Connection& connection, int64_t id, int level, int part) {
  Query row = connection.Select(
      "SELECT bytes FROM world_rows WHERE world = ? AND level = ? AND part = ?", id, level, part);
  if (!row.Next()) return std::nullopt;
  return std::string(row.Bytes(0));
}

bool WasPlayedIn(Connection& connection, const std::string& digest) {
  return connection.Integer("SELECT 1 FROM played_in WHERE digest = CAST(? AS TEXT)", digest) != 0;
}

int64_t BeginWorld(Connection& connection) {
  connection.Run("INSERT INTO worlds (summary) VALUES (x'')");
  return connection.Integer("SELECT last_insert_rowid()");
}

void AppendToWorld(Connection& connection, int64_t id, std::span<const WorldRow> rows) {
  for (const WorldRow& row : rows) {
    connection.Run("INSERT INTO world_rows VALUES (?, ?, ?, ?)", id, row.level, row.part,
                   row.bytes);
  }
}

void SaveWorld(Connection& connection, const WorldRecord& record) {
  connection.Run("UPDATE worlds SET digest = nullif(CAST(? AS TEXT), ''), summary = ? WHERE id = ?",
                 record.digest, record.summary, record.id);
}

bool EraseWorld(Connection& connection, int64_t id) {
  SaveWorld(connection, {.id = id});
  int64_t bytes = 0;
  for (int rows = 0; rows < kRowsInErasure && bytes < kBytesInErasure; ++rows) {
    const int64_t row = connection.Integer("SELECT rowid FROM world_rows WHERE world = ?", id);
    if (row == 0) {
      connection.Run("DELETE FROM worlds WHERE id = ?", id);
      return false;
    }
    bytes += connection.Integer("SELECT length(bytes) FROM world_rows WHERE rowid = ?", row);
    connection.Run("DELETE FROM world_rows WHERE rowid = ?", row);
  }
  return true;
}

}  // namespace odeon::sqlite
