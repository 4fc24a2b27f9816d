#include "odeon/storage/postgres/copying.h"

#include <absl/strings/str_cat.h>
#include <sodium.h>

#include <array>
#include <string_view>
#include <utility>

#include "odeon/storage/postgres/database.h"
#include "odeon/storage/postgres/writing.h"
#include "odeon/storage/sqlite/connection.h"
#include "odeon/storage/sqlite/sqlite_store.h"

namespace odeon::postgres {
namespace {

constexpr size_t kBytesInBatch = size_t{1} << 20U;
constexpr std::chrono::hours kPatience(1);

struct Table {
  const char* name;
  const char* columns;
  std::string_view kinds;  // For each column: i for an integer, b for bytes.
  const char* source;      // In SQLite. Without it, the same columns of the same table.
};

// The journal has been folded. Every request and tournament goes to shard 0.
constexpr auto kTables = std::to_array<Table>({
    {"segments", "match_id, start, bytes", "bib"},
    {"live_tails", "match_id, start, bytes, cut", "bibi"},
    {"matches",
     "id, game, ending, kept, deal, world, summary, tail_start, tail, ended_unix_ms, position",
     "bbiiibbibii",
     "SELECT id, game, ending, kept, deal, digest, summary, tail_start, tail, ended_unix_ms, "
     "matches.rowid FROM matches LEFT JOIN played_in ON match_id = id"},
    {"tagged", "name, game, ending, outcome, match_id", "bbiib",
     "SELECT name, game, ending, outcome, match_id FROM tagged JOIN tags USING (tag)"},
    {"snapshots", "match_id, step, start, bytes", "biib"},
    {"requests", "shard, expires_unix_ms, key, reply", "iibb",
     "SELECT 0, expires_unix_ms, key, reply FROM requests"},
    {"request_shards", "key, shard, expires_unix_ms", "bii",
     "SELECT key, 0, max(expires_unix_ms) FROM requests GROUP BY key"},
    {"players", "name, created_unix_ms, token_hash", "bib"},
    {"worlds", "id, digest, summary", "ibb"},
    {"world_rows", "world, level, part, bytes", "iiib"},
    {"games", "name, version, creator, summary, source", "bibbb"},
    {"game_names", "name, version, owner", "bib"},
    {"tournaments", "id, name, shard, finished, outline, standings", "ibiibb",
     "SELECT id, name, 0, finished, outline, standings FROM tournaments"},
    {"tournament_acts", "tournament, sequence, bytes", "iib"},
    {"tournament_results", "tournament, match_id, bytes", "ibb"},
});

// Of rows in any order.
class Checksum {
 public:
  void AddCell(std::string_view bytes) {
    absl::StrAppend(&row_, bytes.size(), ":");
    row_ += bytes;
  }

  void EndRow() {
    std::array<uint64_t, 2> hash{};
    crypto_generichash(reinterpret_cast<uint8_t*>(hash.data()), sizeof hash,
                       reinterpret_cast<const uint8_t*>(row_.data()), row_.size(), nullptr, 0);
    sum_ = {sum_[0] + hash[0], sum_[1] + hash[1]};
    ++rows_;
    row_.clear();
  }

  int64_t rows() const { return rows_; }
  friend bool operator==(const Checksum&, const Checksum&) = default;

 private:
  std::string row_;
  std::array<uint64_t, 2> sum_{};
  int64_t rows_ = 0;
};

Checksum Copy(const Table& table, const std::filesystem::path& file, Connection& to) {
  std::string insert =
      absl::StrCat("INSERT INTO ", table.name, " (", table.columns, ") SELECT * FROM unnest($1");
  for (size_t next = 2; next <= table.kinds.size(); ++next) absl::StrAppend(&insert, ", $", next);
  insert += ")";
  const std::string select = table.source != nullptr
                                 ? table.source
                                 : absl::StrCat("SELECT ", table.columns, " FROM ", table.name);
  // It knows a statement by its address, and so must not outlive this one.
  sqlite::Connection from(file, sqlite::Connection::Access::kRead);
  Checksum checksum;
  Batch batch;
  for (sqlite::Query row = from.Select(select.c_str()); row.Next(); checksum.EndRow()) {
    for (int column = 0; column < std::ssize(table.kinds); ++column) {
      const Value cell =
          table.kinds[column] == 'i' ? Value(row.Integer(column)) : Value(row.Bytes(column));
      checksum.AddCell(cell.bytes);
      batch.AddCell(column, cell);
    }
    if (batch.bytes() > kBytesInBatch) to.RunOn(std::exchange(batch, {}), insert);
  }
  to.RunOn(batch, insert);
  return checksum;
}

Checksum ReadBack(const Table& table, Connection& connection) {
  connection.RunScript(absl::StrCat("DECLARE of_", table.name, " CURSOR FOR SELECT ", table.columns,
                                    " FROM ", table.name));
  for (Checksum checksum;;) {
    Rows rows = connection.Run(absl::StrCat("FETCH 256 FROM of_", table.name));
    if (rows.count() == 0) return checksum;
    for (; rows.Next(); checksum.EndRow()) {
      for (int column = 0; column < std::ssize(table.kinds); ++column) {
        checksum.AddCell(rows.Bytes(column));
      }
    }
  }
}

void CheckBeforehand(sqlite::Connection& from, Connection& to) {
  // A server that starts meanwhile finds all, or gives up waiting.
  to.RunScript("LOCK TABLE store, shards");
  bool used = to.Integer("SELECT 1 FROM shards WHERE epoch > 0 OR busy LIMIT 1") != 0;
  for (const Table& table : kTables) {
    used = used || to.Integer(absl::StrCat("SELECT 1 FROM ", table.name, " LIMIT 1")) != 0;
  }
  if (used) {
    throw Failure(absl::FailedPreconditionError(
        "the database has been used as a store before; copy into a new one"));
  }
  // A conductor hears only of the matches in its own shard.
  if (from.Integer("SELECT EXISTS (SELECT 1 FROM tournaments WHERE NOT finished) AND EXISTS "
                   "(SELECT 1 FROM live_tails WHERE substr(match_id, 7, 1) != x'00')") != 0) {
    throw Failure(absl::FailedPreconditionError(
        "tournaments may have games under way; pause them, let the live matches end, and then "
        "copy"));
  }
}

void Complete(sqlite::Connection& from, Connection& to, const std::string& secret) {
  to.Run("UPDATE store SET secret = $1", secret);
  for (const char* const table : {"worlds", "tournaments"}) {
    to.Run(absl::StrCat("SELECT setval('", table, "_id_seq', $1 + 1)"),
           from.Integer("SELECT seq FROM sqlite_sequence WHERE name = CAST(? AS TEXT)", table));
  }
  to.RunScript(absl::StrCat(
      "SELECT setval('matches_position_seq', coalesce(max(position), 0) + 1) FROM matches; "
      "UPDATE sizes SET bytes = (SELECT coalesce(sum(",
      kSizeOfMatch, "), 0) FROM matches m) WHERE writer = ", kWriterWithoutLease,
      "; UPDATE shards SET busy = true WHERE shard = 0 "
      "OR shard IN (SELECT get_byte(match_id, 6) FROM live_tails)"));
}

}  // namespace

absl::StatusOr<std::map<std::string, int64_t>> CopyFromSqlite(const std::filesystem::path& file,
                                                              const std::string& url) {
  const auto database =
      Database::Open({.url = url, .patience = kPatience, .idle_limit = kPatience});
  if (!database.ok()) return database.status();
  const absl::StatusOr<std::unique_ptr<Store>> source = OpenSqliteStore(file, Sync::kFull);
  if (!source.ok()) return source.status();
  if (absl::Status folded = (*source)->Recover([](const LiveLog&) {}); !folded.ok()) return folded;
  try {
    const std::filesystem::path path = std::filesystem::absolute(file);
    sqlite::Connection from(path, sqlite::Connection::Access::kRead);
    return (*database)->InTransaction([&](Connection& to) {
      CheckBeforehand(from, to);
      std::map<std::string, int64_t> rows;
      for (const Table& table : kTables) {
        const Checksum sent = Copy(table, path, to);
        if (ReadBack(table, to) != sent) {
          throw Failure(absl::DataLossError(
              absl::StrCat("the copy of ", table.name, " differs, so nothing has been kept")));
        }
        rows[table.name] = sent.rows();
      }
      Complete(from, to, (*source)->secret());
      return rows;
    });
  } catch (const SQLite::Exception& error) {
    return sqlite::ToStatus(error, file);
  }
}

}  // namespace odeon::postgres
