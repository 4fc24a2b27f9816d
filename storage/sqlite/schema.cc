#include "odeon/storage/sqlite/schema.h"

#include <absl/strings/str_cat.h>
#include <sodium.h>
#include <sqlite3.h>

#include <array>

namespace odeon::sqlite {
namespace {

constexpr int64_t kApplicationId = 0x4f64656f;  // "Odeo"
constexpr size_t kSecretBytes = 32;

// Every wide table has a rowid, so its rows are appended and only a narrow index is kept in order.
void CreateTables(Connection& connection) {
  connection.RunScript(R"sql(
CREATE TABLE store (secret BLOB NOT NULL) STRICT;

CREATE TABLE journal (
  position INTEGER PRIMARY KEY,  -- shard * 2^55 + sequence
  parts BLOB NOT NULL
) STRICT;

CREATE TABLE segments (
  match_id BLOB NOT NULL,
  start INTEGER NOT NULL,
  bytes BLOB NOT NULL,
  PRIMARY KEY (match_id, start)
) STRICT;

CREATE TABLE live_tails (
  match_id BLOB PRIMARY KEY,
  start INTEGER NOT NULL,
  bytes BLOB NOT NULL,
  cut INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE matches (
  id BLOB PRIMARY KEY,
  game TEXT NOT NULL,
  ending INTEGER NOT NULL,
  ended_unix_ms INTEGER NOT NULL,
  kept INTEGER NOT NULL,
  deal INTEGER NOT NULL,
  tags TEXT NOT NULL,  -- A JSON list.
  summary BLOB NOT NULL,
  tail_start INTEGER NOT NULL,
  tail BLOB NOT NULL
) STRICT;

CREATE TABLE snapshots (
  match_id BLOB NOT NULL,
  step INTEGER NOT NULL,
  start INTEGER NOT NULL,
  bytes BLOB NOT NULL,
  PRIMARY KEY (match_id, step)
) STRICT;

CREATE TABLE tags (
  tag INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  game TEXT NOT NULL,
  ending INTEGER NOT NULL,
  outcome INTEGER NOT NULL,
  UNIQUE (name, game, ending, outcome)
) STRICT;

CREATE TABLE tagged (
  tag INTEGER NOT NULL,
  match_id BLOB NOT NULL,
  PRIMARY KEY (tag, match_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE requests (
  expires_unix_ms INTEGER NOT NULL,
  key BLOB NOT NULL,
  reply BLOB NOT NULL
) STRICT;
CREATE INDEX requests_by_expiry ON requests (expires_unix_ms);

CREATE TABLE players (
  name TEXT PRIMARY KEY,
  created_unix_ms INTEGER NOT NULL,
  token_hash BLOB NOT NULL
) STRICT;
)sql");
  std::string secret(kSecretBytes, '\0');
  randombytes_buf(secret.data(), secret.size());
  connection.Run("INSERT INTO store VALUES (?)", secret);
}

void AddWorlds(Connection& connection) {
  connection.RunScript(R"sql(
CREATE TABLE worlds (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  digest TEXT UNIQUE,  -- Null for a draft.
  summary BLOB NOT NULL
) STRICT;

CREATE TABLE world_rows (
  world INTEGER NOT NULL,
  level INTEGER NOT NULL,
  part INTEGER NOT NULL,
  bytes BLOB NOT NULL,
  PRIMARY KEY (world, level, part)
) STRICT;

CREATE TABLE played_in (
  match_id BLOB PRIMARY KEY,
  digest TEXT NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX played_in_by_digest ON played_in (digest);
)sql");
}

void AddGames(Connection& connection) {
  connection.RunScript(R"sql(
CREATE TABLE games (
  name TEXT NOT NULL,
  version INTEGER NOT NULL,
  creator TEXT NOT NULL,
  source_bytes INTEGER NOT NULL,
  summary TEXT NOT NULL,
  source BLOB NOT NULL,
  PRIMARY KEY (name, version)
) STRICT;
CREATE INDEX games_by_creator ON games (creator, source_bytes);

CREATE TABLE game_names (
  name TEXT PRIMARY KEY,
  version INTEGER NOT NULL,  -- The latest.
  owner TEXT NOT NULL
) STRICT, WITHOUT ROWID;
)sql");
}

void AddTournaments(Connection& connection) {
  connection.RunScript(R"sql(
CREATE TABLE tournaments (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT UNIQUE,  -- Null once it is deleted.
  finished INTEGER NOT NULL,
  outline BLOB NOT NULL,
  standings BLOB NOT NULL
) STRICT;

CREATE TABLE tournament_acts (
  tournament INTEGER NOT NULL,
  sequence INTEGER NOT NULL,
  bytes BLOB NOT NULL,
  PRIMARY KEY (tournament, sequence)
) STRICT;

CREATE TABLE tournament_results (
  tournament INTEGER NOT NULL,
  match_id BLOB NOT NULL,
  bytes BLOB NOT NULL,
  PRIMARY KEY (tournament, match_id)
) STRICT, WITHOUT ROWID;
)sql");
}

// A released one never changes.
constexpr std::array<Migration, 4> kMigrations = {&CreateTables, &AddWorlds, &AddGames,
                                                  &AddTournaments};
constexpr int64_t kVersion = kMigrations.size();

// SQLite takes a file of one byte for an empty one, and fills a last page that is cut with zeros.
void CheckSize(Connection& connection, const std::filesystem::path& file) {
  std::error_code error;
  // A checkpoint may have stopped within a page, which the log then still holds.
  if (std::filesystem::file_size(file.string() + "-wal", error) > 0 && !error) return;
  const uintmax_t size = std::filesystem::file_size(file, error);
  if (!error && size % connection.Integer("PRAGMA page_size") != 0) {
    ThrowDamaged("file is not a database of whole pages");
  }
}

// Reads all that recovery will, and the ends of the large tables, where commits will write.
void CheckTables(Connection& connection, int64_t version) {
  for (const char* const table : {"store", "journal", "live_tails", "requests", "players"}) {
    Query check = connection.Select("SELECT * FROM pragma_quick_check(CAST(? AS TEXT))", table);
    if (!check.Next() || check.Bytes(0) != "ok") {
      ThrowDamaged(absl::StrCat("the table ", table, " is malformed"));
    }
  }
  connection.Run(
      "SELECT (SELECT max(rowid) FROM matches), (SELECT max(id) FROM matches), "
      "(SELECT max(rowid) FROM segments), (SELECT max(match_id) FROM segments), "
      "(SELECT max(rowid) FROM snapshots), (SELECT max(match_id) FROM snapshots), "
      "(SELECT max(tag) FROM tags), (SELECT max(name) FROM tags), (SELECT max(tag) FROM tagged)");
  if (version < 2) return;
  connection.Run(
      "SELECT (SELECT max(id) FROM worlds), (SELECT max(digest) FROM worlds), "
      "(SELECT max(seq) FROM sqlite_sequence), "
      "(SELECT max(rowid) FROM world_rows), (SELECT max(world) FROM world_rows), "
      "(SELECT max(match_id) FROM played_in), (SELECT max(digest) FROM played_in)");
  if (version < 3) return;
  connection.Run(
      "SELECT (SELECT max(rowid) FROM games), (SELECT max(name) FROM games), "
      "(SELECT max(creator) FROM games), (SELECT max(name) FROM game_names)");
  if (version < 4) return;
  connection.Run(
      "SELECT (SELECT max(id) FROM tournaments), (SELECT max(name) FROM tournaments), "
      "(SELECT max(rowid) FROM tournament_acts), (SELECT max(tournament) FROM tournament_acts), "
      "(SELECT max(tournament) FROM tournament_results)");
}

}  // namespace

absl::Status Inspect(Connection& connection, const std::filesystem::path& file) {
  const int64_t application = connection.Integer("PRAGMA application_id");
  const int64_t version = connection.Integer("PRAGMA user_version");
  const int64_t objects = connection.Integer("SELECT count(*) FROM sqlite_schema");
  CheckSize(connection, file);
  if (application == 0 && version == 0 && objects == 0) return absl::OkStatus();
  if (application != kApplicationId || version < 1) {
    return absl::FailedPreconditionError(absl::StrCat(
        file.string(), ": this is another program's database; move it or use another folder"));
  }
  if (version > kVersion) {
    return absl::FailedPreconditionError(absl::StrCat(file.string(), ": its format is version ",
                                                      version, " and this program knows up to ",
                                                      kVersion, "; use a newer Odeon"));
  }
  try {
    CheckTables(connection, version);
  } catch (const SQLite::Exception& error) {
    // Sound SQL gets this code only where a table or column is missing.
    if (error.getErrorCode() == SQLITE_ERROR) ThrowDamaged(error.what());
    throw;
  }
  ReadSecret(connection);
  return absl::OkStatus();
}

std::span<const Migration> Migrations() { return kMigrations; }

void Migrate(Connection& connection, std::span<const Migration> migrations) {
  for (int64_t version = connection.Integer("PRAGMA user_version");
       version < std::ssize(migrations); ++version) {
    Transaction transaction(connection);
    migrations[version](connection);
    connection.RunScript(absl::StrCat("PRAGMA application_id = ", kApplicationId,
                                      "; PRAGMA user_version = ", version + 1));
    transaction.Commit();
  }
}

std::string ReadSecret(Connection& connection) {
  Query row = connection.Select("SELECT secret FROM store");
  if (!row.Next() || row.Bytes(0).size() != kSecretBytes) ThrowDamaged("its secret is missing");
  return std::string(row.Bytes(0));
}

}  // namespace odeon::sqlite
