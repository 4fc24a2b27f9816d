#include "odeon/storage/sqlite/tournaments.h"

namespace odeon::sqlite {
namespace {

// Commits wait while a transaction lasts.
constexpr int kResultsInErasure = 16'384;
constexpr int kActsInErasure = 256;

std::vector<TournamentRecord> RecordsOf(Query rows) {
  std::vector<TournamentRecord> records;
  while (rows.Next()) {
    records.push_back({rows.Integer(0), std::string(rows.Bytes(1)), rows.Integer(2) != 0,
                       std::string(rows.Bytes(3))});
  }
  return records;
}

}  // namespace

int64_t AddTournament(Connection& connection, const std::string& name, const std::string& acts) {
  if (connection.Integer("SELECT 1 FROM tournaments WHERE name = CAST(? AS TEXT)", name) != 0) {
    return 0;
  }
  connection.Run("INSERT INTO tournaments VALUES (NULL, CAST(? AS TEXT), 0, x'', x'')", name);
  const int64_t id = connection.Integer("SELECT last_insert_rowid()");
  AddActs(connection, id, 0, acts, nullptr);
  return id;
}

void AddActs(Connection& connection, int64_t id, int64_t sequence, const std::string& acts,
             const TournamentArchive* archive) {
  connection.Run("INSERT INTO tournament_acts VALUES (?, ?, ?)", id, sequence, acts);
  if (archive != nullptr) {
    connection.Run(
        "UPDATE tournaments SET finished = 1, outline = ?, standings = ? "
        "WHERE id = ?",
        archive->outline, archive->standings, id);
  } else {
    connection.Run(
        "UPDATE tournaments SET finished = 0, outline = x'', standings = x'' "
        "WHERE id = ? AND finished",
        id);
  }
}

void AddTournamentResult(Connection& connection, const EndedMatch& match) {
  connection.Run(
      "INSERT INTO tournament_results SELECT id, ?, ? FROM tournaments "
      "WHERE id = ? AND name IS NOT NULL",
      match.record.id, match.tournament_result, match.tournament);
}

bool EraseTournament(Connection& connection, int64_t id) {
  connection.Run("UPDATE tournaments SET name = NULL, finished = 0 WHERE id = ? AND name NOT NULL",
                 id);
  connection.Run(
      "DELETE FROM tournament_results WHERE tournament = ?1 AND match_id IN "
      "(SELECT match_id FROM tournament_results WHERE tournament = ?1 LIMIT ?2)",
      id, kResultsInErasure);
  if (connection.Integer("SELECT changes()") == kResultsInErasure) return true;
  connection.Run(
      "DELETE FROM tournament_acts WHERE rowid IN "
      "(SELECT rowid FROM tournament_acts WHERE tournament = ? LIMIT ?)",
      id, kActsInErasure);
  if (connection.Integer("SELECT changes()") == kActsInErasure) return true;
  connection.Run("DELETE FROM tournaments WHERE id = ?", id);
  return false;
}

std::vector<TournamentRecord> ListTournaments(Connection& connection, const std::string& first,
                                              int limit) {
  return RecordsOf(
      connection.Select("SELECT id, name, finished, outline FROM tournaments "
                        "WHERE name >= CAST(? AS TEXT) ORDER BY name LIMIT ?",
                        first, limit));
}

std::vector<TournamentRecord> ListUnfinishedTournaments(Connection& connection) {
  return RecordsOf(connection.Select(
      "SELECT id, ifnull(name, ''), 0, x'' FROM tournaments WHERE NOT finished ORDER BY id"));
}

std::string ReadStandings(Connection& connection, int64_t id) {
  Query row = connection.Select("SELECT standings FROM tournaments WHERE id = ?", id);
  return row.Next() ? std::string(row.Bytes(0)) : "";
}

std::vector<std::string> ReadActs(Connection& connection, int64_t id, int64_t first, int limit) {
  std::vector<std::string> acts;
  Query rows = connection.Select(
      "SELECT bytes FROM tournament_acts WHERE tournament = ? AND sequence >= ? "
      "ORDER BY sequence LIMIT ?",
      id, first, limit);
  while (rows.Next()) acts.emplace_back(rows.Bytes(0));
  return acts;
}

std::vector<TournamentResult> ReadResults(Connection& connection, int64_t id, const MatchId& after,
                                          int limit) {
  std::vector<TournamentResult> results;
  Query rows = connection.Select(
      "SELECT match_id, bytes FROM tournament_results WHERE tournament = ? AND match_id > ? "
      "ORDER BY match_id LIMIT ?",
      id, after, limit);
  while (rows.Next()) results.push_back({rows.Id(0), std::string(rows.Bytes(1))});
  return results;
}

}  // namespace odeon::sqlite
