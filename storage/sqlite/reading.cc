#include "odeon/storage/sqlite/reading.h"

#include <absl/strings/str_cat.h>

#include "odeon/storage/sqlite/tags.h"

namespace odeon::sqlite {
namespace {

std::optional<MatchRecord> FindRecord(Connection& connection, const MatchId& id) {
  Query row = connection.Select(
      "SELECT game, ending, summary, deal, kept, digest FROM matches "
      "LEFT JOIN played_in ON match_id = id WHERE id = ?",
      id);
  if (!row.Next()) return std::nullopt;
  return MatchRecord{.id = id,
                     .game = std::string(row.Bytes(0)),
                     .end = static_cast<int>(row.Integer(1)),
                     .summary = std::string(row.Bytes(2)),
                     .deal = static_cast<uint64_t>(row.Integer(3)),
                     .kept = row.Integer(4) != 0,
                     .world = std::string(row.Bytes(5))};
}

}  // namespace

std::vector<std::optional<MatchRecord>> FindRecords(Connection& connection,
                                                    std::span<const MatchId> ids) {
  std::vector<std::optional<MatchRecord>> records;
  records.reserve(ids.size());
  Transaction transaction(connection);
  for (const MatchId& id : ids) records.push_back(FindRecord(connection, id));
  transaction.Commit();
  return records;
}

std::vector<MatchRecord> ListRecords(Connection& connection, const MatchFilter& filter, int limit) {
  std::vector<MatchRecord> records;
  Transaction transaction(connection);
  for (const MatchId& id : Select(connection, filter, limit)) {
    std::optional<MatchRecord> record = FindRecord(connection, id);
    if (!record) ThrowDamaged("match " + id.text() + " is listed and is not there");
    records.push_back(*std::move(record));
  }
  transaction.Commit();
  return records;
}

std::vector<RequestRecord> ListRequests(Connection& connection, int64_t now_unix_ms) {
  std::vector<RequestRecord> requests;
  Query rows = connection.Select(
      "SELECT key, expires_unix_ms, reply FROM requests WHERE expires_unix_ms >= ? "
      "ORDER BY expires_unix_ms, rowid",
      now_unix_ms);
  while (rows.Next()) {
    requests.push_back({.key = std::string(rows.Bytes(0)),
                        .expires_unix_ms = rows.Integer(1),
                        .reply = std::string(rows.Bytes(2))});
  }
  return requests;
}

std::vector<PlayerRecord> ListPlayers(Connection& connection) {
  std::vector<PlayerRecord> players;
  Query rows =
      connection.Select("SELECT name, created_unix_ms, token_hash FROM players ORDER BY name");
  while (rows.Next()) {
    players.push_back({std::string(rows.Bytes(0)), rows.Integer(1), std::string(rows.Bytes(2))});
  }
  return players;
}

std::optional<LogPart> EndedTail(Connection& connection, const MatchId& id) {
  Query row = connection.Select("SELECT tail_start, tail FROM matches WHERE id = ?", id);
  if (!row.Next()) return std::nullopt;
  return LogPart{.id = id,
                 .offset = static_cast<uint64_t>(row.Integer(0)),
                 .bytes = std::string(row.Bytes(1))};
}

std::string Segment(Connection& connection, const MatchId& id, uint64_t offset, uint64_t limit) {
  Query row = connection.Select(
      "SELECT start, bytes FROM segments WHERE match_id = ? AND start <= ? ORDER BY start DESC", id,
      offset);
  if (row.Next()) {
    const uint64_t end = row.Integer(0) + row.Bytes(1).size();
    if (end > offset && end <= limit)
      return std::string(row.Bytes(1).substr(offset - row.Integer(0)));
  }
  ThrowDamaged(absl::StrCat("the log of match ", id.text(), " has a gap at byte ", offset));
}

std::optional<Snapshot> SnapshotBefore(Connection& connection, const MatchId& id, uint32_t step) {
  Query row = connection.Select(
      "SELECT step, start, bytes FROM snapshots WHERE match_id = ? AND step < ? ORDER BY step DESC",
      id, step);
  if (!row.Next()) return std::nullopt;
  return Snapshot{id, static_cast<uint32_t>(row.Integer(0)), static_cast<uint64_t>(row.Integer(1)),
                  std::string(row.Bytes(2))};
}

}  // namespace odeon::sqlite
