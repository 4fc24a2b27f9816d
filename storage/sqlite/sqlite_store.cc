#include "odeon/storage/sqlite/sqlite_store.h"

#include <absl/strings/str_cat.h>
#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <mutex>
#include <system_error>
#include <type_traits>
#include <utility>

#include "odeon/storage/journal.h"
#include "odeon/storage/sqlite/backup.h"
#include "odeon/storage/sqlite/connection.h"
#include "odeon/storage/sqlite/deleting.h"
#include "odeon/storage/sqlite/games.h"
#include "odeon/storage/sqlite/reader_pool.h"
#include "odeon/storage/sqlite/reading.h"
#include "odeon/storage/sqlite/schema.h"
#include "odeon/storage/sqlite/tournaments.h"
#include "odeon/storage/sqlite/worlds.h"
#include "odeon/storage/sqlite/writing.h"

namespace odeon {
namespace {

namespace fs = std::filesystem;
using sqlite::Connection;
using sqlite::Transaction;

// Returns `work()`, or the error that SQLite threw in it.
template <class Work>
auto Guarded(const fs::path& file, const Work& work) -> decltype(work()) {
  try {
    return work();
  } catch (const SQLite::Exception& error) {
    return sqlite::ToStatus(error, file);
  }
}

class SqliteStore final : public Store,
                          private WorldStore,
                          private GameStore,
                          private TournamentStore {
 public:
  SqliteStore(const fs::path& file, std::unique_ptr<Connection> writer)
      : file_(file),
        writer_(std::move(writer)),
        secret_(sqlite::ReadSecret(*writer_)),
        readers_(file) {}

  absl::Status Commit(std::span<const Writes* const> writes) override {
    return Write([&] { sqlite::Apply(*writer_, writes); });
  }

  absl::Status Recover(const LiveVisitor& visit) override {
    const std::scoped_lock lock(writer_mutex_);
    return Guarded(file_, [&] {
      Transaction transaction(*writer_);
      sqlite::FoldJournal(*writer_);
      transaction.Commit();
      sqlite::VisitLive(*writer_, visit);
      return absl::OkStatus();
    });
  }

  absl::StatusOr<std::vector<RequestRecord>> UnexpiredRequests(int64_t now_unix_ms) override {
    return Read(sqlite::ListRequests, now_unix_ms);
  }

  absl::StatusOr<std::vector<std::optional<MatchRecord>>> Find(
      std::span<const MatchId> ids) override {
    return Read(sqlite::FindRecords, ids);
  }

  absl::StatusOr<std::vector<MatchRecord>> List(const MatchFilter& filter, int limit) override {
    return Read(sqlite::ListRecords, filter, limit);
  }

  absl::Status ReadLog(const MatchId& id, uint64_t from,
                       const std::function<bool(std::string_view part)>& visit) override {
    const auto tail = [&] { return Read(sqlite::EndedTail, id); };
    const auto segment = [&](uint64_t offset, uint64_t limit) {
      return Read(sqlite::Segment, id, offset, limit);
    };
    return VisitLog(id, tail, segment, from, visit);
  }

  absl::StatusOr<std::optional<Snapshot>> SnapshotBefore(const MatchId& id,
                                                         uint32_t step) override {
    return Read(sqlite::SnapshotBefore, id, step);
  }

  absl::Status Backup(const std::function<bool(std::string_view part)>& write) override {
    const std::unique_lock lock(backup_mutex_, std::try_to_lock);
    if (!lock) return absl::AbortedError("another backup is under way");
    return Guarded(file_, [&] { return sqlite::Backup(file_, write); });
  }

  absl::StatusOr<int> Delete(std::span<const MatchId> ids) override {
    return WriteAndGive([&] { return deleter_.Delete(ids); });
  }

  absl::StatusOr<bool> Expire(const Retention& retention, int64_t now_unix_ms) override {
    return WriteAndGive([&] { return deleter_.Expire(retention, now_unix_ms); });
  }

  absl::Status CheckRoom(int64_t bytes) override {
    std::error_code error;
    const uintmax_t on_disk = fs::space(file_, error).available;
    // A disk that cannot say shows itself in the commits.
    if (error || std::cmp_greater_equal(on_disk, bytes)) return absl::OkStatus();
    // The file never shrinks, and so deleting makes room inside it.
    const auto room = static_cast<int64_t>(on_disk) + Read(sqlite::FreeBytes).value_or(0);
    if (room >= bytes) return absl::OkStatus();
    return absl::ResourceExhaustedError(absl::StrCat("the server's disk has ", room >> 20U,
                                                     " MiB free, which is below its reserve of ",
                                                     bytes >> 20U, " MiB"));
  }

  absl::StatusOr<std::vector<PlayerRecord>> Players() override { return Read(sqlite::ListPlayers); }

  absl::Status SavePlayer(const PlayerRecord& player) override {
    const auto changed = WriteAndGive([&] {
      writer_->Run(
          "INSERT INTO players VALUES (CAST(?1 AS TEXT), ?2, ?3) ON CONFLICT DO UPDATE "
          "SET created_unix_ms = ?2, token_hash = ?3 WHERE x'' IN (token_hash, ?3)",
          player.name, player.created_unix_ms, player.token_hash);
      return writer_->Integer("SELECT changes()") != 0;
    });
    if (changed.value_or(true)) return changed.status();
    return absl::AlreadyExistsError("a player of that name has a token");
  }

  WorldStore& worlds() override { return *this; }
  GameStore& games() override { return *this; }
  TournamentStore& tournaments() override { return *this; }
  const std::string& secret() const override { return secret_; }

 private:
  absl::StatusOr<std::vector<WorldRecord>> Records() override { return Read(sqlite::ListWorlds); }

  absl::StatusOr<std::optional<std::string>> Row(int64_t id, int level, int part) override {
    return Read(sqlite::ReadWorldRow, id, level, part);
  }

  absl::StatusOr<bool> WasPlayedIn(const std::string& digest) override {
    return Read(sqlite::WasPlayedIn, digest);
  }

  absl::StatusOr<int64_t> Begin() override {
    return WriteAndGive([&] { return sqlite::BeginWorld(*writer_); });
  }

  absl::Status Append(int64_t id, std::span<const WorldRow> rows) override {
    return Write([&] { sqlite::AppendToWorld(*writer_, id, rows); });
  }

  absl::Status Save(const WorldRecord& record) override {
    return Write([&] { sqlite::SaveWorld(*writer_, record); });
  }

  absl::StatusOr<bool> Erase(int64_t id) override {
    return WriteAndGive([&] { return sqlite::EraseWorld(*writer_, id); });
  }

  absl::Status AddGame(const GameRecord& record) override {
    const auto agrees = WriteAndGive([&] { return sqlite::AddGame(*writer_, record); });
    if (agrees.value_or(true)) return agrees.status();
    return absl::AlreadyExistsError(
        absl::StrCat(record.name, " version ", record.version, " has another source"));
  }

  absl::Status MakeLatest(const std::string& name, int version) override {
    const auto found = WriteAndGive([&] { return sqlite::MakeLatest(*writer_, name, version); });
    if (found.value_or(true)) return found.status();
    return absl::NotFoundError(absl::StrCat(name, " has no version ", version));
  }

  absl::StatusOr<std::optional<GameRecord>> FindGame(const std::string& name,
                                                     int version) override {
    return Read(sqlite::FindGame, name, version);
  }

  absl::StatusOr<std::vector<LatestGame>> LatestGames(const std::string& first,
                                                      int limit) override {
    return Read(sqlite::ListLatestGames, first, limit);
  }

  absl::StatusOr<GameTotals> Totals(const std::optional<std::string>& creator) override {
    return Read(sqlite::TotalOfGames, creator);
  }

  absl::StatusOr<int64_t> AddTournament(const std::string& name,
                                        const std::string& first_acts) override {
    auto id = WriteAndGive([&] { return sqlite::AddTournament(*writer_, name, first_acts); });
    if (id.ok() && *id == 0) return absl::AlreadyExistsError("a tournament has that name");
    return id;
  }

  absl::Status AddActs(int64_t id, int64_t sequence, const std::string& acts,
                       const TournamentArchive* archive) override {
    return Write([&] { sqlite::AddActs(*writer_, id, sequence, acts, archive); });
  }

  absl::StatusOr<bool> EraseTournament(int64_t id) override {
    return WriteAndGive([&] { return sqlite::EraseTournament(*writer_, id); });
  }

  absl::StatusOr<std::vector<TournamentRecord>> ListTournaments(const std::string& first,
                                                                int limit) override {
    return Read(sqlite::ListTournaments, first, limit);
  }

  absl::StatusOr<std::vector<TournamentRecord>> UnfinishedTournaments() override {
    return Read(sqlite::ListUnfinishedTournaments);
  }

  absl::StatusOr<std::string> ArchivedStandings(int64_t id) override {
    return Read(sqlite::ReadStandings, id);
  }

  absl::StatusOr<std::vector<std::string>> Acts(int64_t id, int64_t first, int limit) override {
    return Read(sqlite::ReadActs, id, first, limit);
  }

  absl::StatusOr<std::vector<TournamentResult>> Results(int64_t id, const MatchId& after,
                                                        int limit) override {
    return Read(sqlite::ReadResults, id, after, limit);
  }

  // Calls `write` in a transaction of the writing connection.
  template <class Function>
  absl::Status Write(const Function& write) {
    const std::scoped_lock lock(writer_mutex_);
    absl::Status status = Guarded(file_, [&] {
      Transaction transaction(*writer_);
      write();
      transaction.Commit();
      return absl::OkStatus();
    });
    if (status.ok()) return status;
    // After a checkpoint the next write reuses the log's own space, which a full disk still has.
    Guarded(file_, [&] {
      writer_->RunScript("PRAGMA wal_checkpoint");
      return absl::OkStatus();
    }).IgnoreError();
    return status;
  }

  // The same for one that has a result.
  template <class Function, class Result = std::invoke_result_t<Function>>
  absl::StatusOr<Result> WriteAndGive(const Function& write) {
    Result result{};
    if (absl::Status status = Write([&] { result = write(); }); !status.ok()) return status;
    return result;
  }

  // Calls `read` with a read-only connection and the arguments.
  template <class Result, class... Parameters, class... Arguments>
  absl::StatusOr<Result> Read(Result (*read)(Connection&, Parameters...),
                              const Arguments&... arguments) {
    return Guarded(file_, [&]() -> absl::StatusOr<Result> {
      return readers_.With([&](Connection& connection) { return read(connection, arguments...); });
    });
  }

  const fs::path file_;
  // Closes after the readers, since only it can checkpoint and remove the write-ahead log.
  const std::unique_ptr<Connection> writer_;
  std::mutex writer_mutex_;
  std::mutex backup_mutex_;
  sqlite::Deleter deleter_{*writer_};
  const std::string secret_;
  sqlite::ReaderPool readers_;
};

absl::Status FileError(const fs::path& file, const char* action, const std::error_code& error) {
  return absl::FailedPreconditionError(
      absl::StrCat(file.string(), ": cannot ", action, ": ", error.message()));
}

// SQLite would create the file readable by all. Its side files take this one's permissions.
absl::Status CreateIfAbsent(const fs::path& file) {
  const int descriptor = open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  if (descriptor >= 0) {
    close(descriptor);
  } else if (errno != EEXIST) {
    return FileError(file, "create it", {errno, std::generic_category()});
  }
  return absl::OkStatus();
}

// For a file that came from elsewhere, such as a restored copy.
absl::Status RestrictToOwner(const fs::path& file) {
  for (const char* const suffix : {"", "-wal", "-shm"}) {
    const fs::path path = file.string() + suffix;
    std::error_code error;
    fs::permissions(path, fs::perms::owner_read | fs::perms::owner_write, error);
    if (error && error != std::errc::no_such_file_or_directory) {
      return FileError(path, "make it readable by its owner alone", error);
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<std::unique_ptr<Store>> Open(const fs::path& file, Sync sync) {
  std::error_code ignored;
  const bool has_log = fs::exists(file.string() + "-wal", ignored);
  auto writer = std::make_unique<Connection>(file, Connection::Access::kWrite);
  // Closing a refused file must not move a log that was left behind into it.
  writer->SetCheckpointOnClose(!has_log);
  if (absl::Status status = sqlite::Inspect(*writer, file); !status.ok()) return status;
  if (absl::Status status = RestrictToOwner(file); !status.ok()) return status;
  writer->SetCheckpointOnClose(true);

  // Where the mode cannot be had, SQLite keeps the old one and reports no error.
  if (sqlite::Query mode = writer->Select("PRAGMA journal_mode = WAL");
      !mode.Next() || mode.Bytes(0) != "wal" || mode.Next()) {
    return absl::FailedPreconditionError(
        file.string() +
        ": SQLite cannot keep a write-ahead log there; use a folder on a local disk");
  }
  // Debian turns secure_delete on, which would write each journal row a second time, as zeros. The
  // journal reuses its pages, so rarer checkpoints copy fewer of them.
  writer->RunScript(
      "PRAGMA synchronous = FULL; PRAGMA secure_delete = OFF;"
      "PRAGMA wal_autocheckpoint = 4096; PRAGMA journal_size_limit = 67108864");
  sqlite::Migrate(*writer);
  sqlite::ClearBackup(file);
  if (sync == Sync::kProcess) writer->RunScript("PRAGMA synchronous = NORMAL");
  return std::make_unique<SqliteStore>(file, std::move(writer));
}

}  // namespace

absl::StatusOr<std::unique_ptr<Store>> OpenSqliteStore(const fs::path& file, Sync sync) {
  // To SQLite, a relative name such as ":memory:" or "file:x" is not a file's.
  std::error_code error;
  const fs::path path = fs::absolute(file, error);
  if (error) return FileError(file, "find it", error);
  if (absl::Status status = CreateIfAbsent(path); !status.ok()) return status;
  return Guarded(path, [&] { return Open(path, sync); });
}

}  // namespace odeon
