#include "odeon/storage/sqlite/sqlite_store.h"

#include <SQLiteCpp/Database.h>
#include <sqlite3.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include <csignal>
#include <cstdlib>
#include <fstream>
#include <map>
#include <sstream>

#include "odeon/storage/sqlite/schema.h"
#include "storage/store_contract.h"
#include "storage/store_shorthand.h"
#include "temporary_folder.h"

namespace odeon {
namespace {

namespace fs = std::filesystem;
using absl::StatusCode;
using testing::ElementsAre;

constexpr int kPageBytes = 4096;

class Folder : public StorePlace {
 public:
  explicit Folder(Sync sync = Sync::kProcess) : sync_(sync) {}

  absl::StatusOr<std::unique_ptr<Store>> Open() override { return OpenSqliteStore(file(), sync_); }

  const fs::path& path() const { return folder_.path(); }
  fs::path file() const { return path() / "odeon.db"; }

 private:
  Sync sync_;
  TemporaryFolder folder_;
};

StoreKind Kind(const char* name, Sync sync) {
  return {name, [sync] { return std::make_unique<Folder>(sync); }};
}

INSTANTIATE_TEST_SUITE_P(Sqlite, StoreContract,
                         testing::Values(Kind("full", Sync::kFull),
                                         Kind("process", Sync::kProcess)));

class SqliteStore : public testing::Test, protected Folder {
 protected:
  // Leaves a closed store with an ended match and a live one.
  void Fill() {
    ASSERT_THAT(Commit(*Open().value(), {.sequence = 1,
                                         .journal = Journal({{Id(2), 0, "live"}}),
                                         .ended = {Ended(Id(1), std::string(20'000, 'x'))}}),
                IsOk());
  }

  SQLite::Database Database() const {
    return {file().string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE};
  }

  // A hash of each file but SQLite's shared memory, which holds no data.
  std::map<fs::path, size_t> Contents() const {
    std::map<fs::path, size_t> contents;
    for (const fs::directory_entry& entry : fs::directory_iterator(path())) {
      std::ostringstream bytes;
      bytes << std::ifstream(entry.path(), std::ios::binary).rdbuf();
      if (entry.path().extension() != ".db-shm")
        contents[entry] = std::hash<std::string>()(bytes.str());
    }
    return contents;
  }

  void ExpectRefusedUntouched(StatusCode code, const std::string& text) {
    const auto before = Contents();
    const absl::Status status = Open().status();
    EXPECT_THAT(status, FailsWith(code, text));
    EXPECT_THAT(status, FailsWith(code, file().string()));
    EXPECT_EQ(Contents(), before);
  }

  void ExpectOwnerOnly() const {
    for (const char* const suffix : {"", "-wal", "-shm"}) {
      EXPECT_EQ(fs::status(file().string() + suffix).permissions(),
                fs::perms::owner_read | fs::perms::owner_write)
          << suffix;
    }
  }
};

TEST_F(SqliteStore, NewFilesAreTheOwnersAloneWhateverTheUmask) {
  const mode_t before = umask(0);
  const auto store = Open();
  umask(before);
  ASSERT_THAT(store.status(), IsOk());
  ExpectOwnerOnly();
}

TEST_F(SqliteStore, ACopyThatOthersCouldReadBecomesTheOwnersAlone) {
  Fill();
  fs::permissions(file(), fs::perms::all);
  const auto store = Open();
  ASSERT_THAT(store.status(), IsOk());
  ExpectOwnerOnly();
}

TEST_F(SqliteStore, ClosingLeavesOneSoundFile) {
  Fill();
  EXPECT_EQ(LogOf(*Open().value(), Id(1)).size(), 20'000);
  EXPECT_EQ(std::distance(fs::directory_iterator(path()), {}), 1);
  SQLite::Database database = Database();
  EXPECT_EQ(database.execAndGet("PRAGMA integrity_check").getString(), "ok");
  EXPECT_EQ(database.execAndGet("PRAGMA application_id").getInt(), 0x4f64656f);
  EXPECT_EQ(database.execAndGet("PRAGMA user_version").getInt(), 4);
}

TEST_F(SqliteStore, RefusesANewerFile) {
  Fill();
  Database().exec("PRAGMA user_version = 99");
  ExpectRefusedUntouched(StatusCode::kFailedPrecondition, "version 99");
}

TEST_F(SqliteStore, RefusesANewerFileWhoseWriterWasKilled) {
  Fill();
  const auto upgrade_and_die = [&] {
    SQLite::Database database = Database();
    database.exec("PRAGMA user_version = 99");
    std::raise(SIGKILL);
  };
  ASSERT_EXIT(upgrade_and_die(), testing::KilledBySignal(SIGKILL), "");
  ExpectRefusedUntouched(StatusCode::kFailedPrecondition, "version 99");
}

TEST_F(SqliteStore, RefusesAnotherProgramsDatabase) {
  Database().exec("CREATE TABLE recipes (name)");
  const fs::perms permissions = fs::perms::owner_all | fs::perms::group_read;
  fs::permissions(file(), permissions);
  ExpectRefusedUntouched(StatusCode::kFailedPrecondition, "another program's");
  Database().exec("PRAGMA user_version = 1; PRAGMA journal_mode = WAL");
  ExpectRefusedUntouched(StatusCode::kFailedPrecondition, "another program's");
  EXPECT_EQ(fs::status(file()).permissions(), permissions);
}

TEST_F(SqliteStore, RefusesAFileOfAnySizeThatIsNoDatabase) {
  for (const int size : {1, 2, 99, 100, 10'000}) {
    std::ofstream(file()) << std::string(size, 'x');
    SCOPED_TRACE(size);
    ExpectRefusedUntouched(StatusCode::kDataLoss, "not a database");
  }
}

TEST_F(SqliteStore, RefusesAFileThatWasCutShort) {
  Fill();
  for (const int cut : {1, kPageBytes - 1, 3 * kPageBytes}) {
    fs::resize_file(file(), fs::file_size(file()) - cut);
    SCOPED_TRACE(cut);
    ExpectRefusedUntouched(StatusCode::kDataLoss, "damaged");
  }
}

TEST_F(SqliteStore, RefusesAFileWithAnyTableOrIndexOverwritten) {
  Fill();
  const int roots = Database().execAndGet("SELECT max(rootpage) FROM sqlite_schema").getInt();
  ASSERT_GT(roots, 5);
  for (int page = 1; page < roots; ++page) {
    fs::remove(file());
    Fill();
    std::fstream(file(), std::ios::in | std::ios::out | std::ios::binary).seekp(page * kPageBytes)
        << std::string(kPageBytes, 'x');
    SCOPED_TRACE(page);
    ExpectRefusedUntouched(StatusCode::kDataLoss, "damaged");
  }
}

TEST_F(SqliteStore, RefusesAFileWithATableMissing) {
  for (const std::string table : {"store", "journal", "segments", "live_tails", "matches",
                                  "requests", "games", "game_names"}) {
    fs::remove(file());
    Fill();
    Database().exec("DROP TABLE " + table);
    ExpectRefusedUntouched(StatusCode::kDataLoss, table);
  }
}

TEST_F(SqliteStore, AJournalRowCutShortFailsRecovery) {
  Fill();
  Database().exec("UPDATE journal SET parts = substr(parts, 1, length(parts) - 1)");
  EXPECT_THAT(Open().value()->Recover([](const LiveLog&) {}),
              FailsWith(StatusCode::kDataLoss, "cut short"));
}

TEST_F(SqliteStore, MigrationsRunInOrderOnceAndEachWhollyOrNotAtAll) {
  Fill();
  sqlite::Connection connection(file(), sqlite::Connection::Access::kWrite);
  std::vector migrations(sqlite::Migrations().begin(), sqlite::Migrations().end());
  const int64_t current = std::ssize(migrations);
  migrations.push_back(
      [](sqlite::Connection& to) { to.RunScript("CREATE TABLE later AS SELECT id FROM matches"); });
  migrations.push_back([](sqlite::Connection& to) {
    to.RunScript("DELETE FROM later; SELECT nothing FROM nowhere");
  });
  EXPECT_THROW(sqlite::Migrate(connection, migrations), SQLite::Exception);
  EXPECT_EQ(connection.Integer("PRAGMA user_version"), current + 1);
  migrations.back() = [](sqlite::Connection& to) {
    to.RunScript("INSERT INTO later SELECT * FROM later");
  };
  for (int start = 0; start < 2; ++start) sqlite::Migrate(connection, migrations);
  EXPECT_EQ(connection.Integer("PRAGMA user_version"), current + 2);
  EXPECT_EQ(connection.Integer("SELECT count(*) FROM later"), 2);
}

TEST_F(SqliteStore, DeletingEveryMatchLeavesNoTagBehind) {
  EndedMatch match = Ended(Id(1), "log");
  match.participants = {{"ann", 1}, {"ann", 1}};
  const std::unique_ptr<Store> store = Open().value();
  ASSERT_THAT(Commit(*store, {.ended = {match}}), IsOk());
  ASSERT_EQ(store->Delete(std::array{Id(1)}).value(), 1);
  EXPECT_EQ(Database()
                .execAndGet("SELECT (SELECT count(*) FROM tags) + (SELECT count(*) FROM tagged)")
                .getInt(),
            0);
}

TEST_F(SqliteStore, ABackupThatIsGivenUpLeavesNothingAndHoldsUpNoCommit) {
  Fill();
  const std::unique_ptr<Store> store = Open().value();
  EXPECT_EQ(store
                ->Backup([&](std::string_view part) {
                  if (part.empty()) return true;
                  EXPECT_EQ(fs::status(file().string() + "-backup").permissions(),
                            fs::perms::owner_read | fs::perms::owner_write);
                  EXPECT_THAT(Commit(*store, {.ended = {Ended(Id(3), "later")}}), IsOk());
                  return false;
                })
                .code(),
            StatusCode::kCancelled);
  EXPECT_FALSE(fs::exists(file().string() + "-backup"));
}

TEST_F(SqliteStore, NamesAPlaceThatCannotHoldIt) {
  EXPECT_THAT(OpenSqliteStore(path() / "absent" / "odeon.db", Sync::kFull).status(),
              FailsWith(StatusCode::kFailedPrecondition, "absent/odeon.db: cannot create it"));
  EXPECT_THAT(OpenSqliteStore(path(), Sync::kFull).status(),
              FailsWith(StatusCode::kPermissionDenied, "it must be a file"));
}

TEST_F(SqliteStore, RefusesAPlaceWithoutAWriteAheadLog) {
  sqlite3_vfs* const usual = sqlite3_vfs_find(nullptr);
  // It has no shared memory, which the log needs.
  ASSERT_EQ(sqlite3_vfs_register(sqlite3_vfs_find("unix-dotfile"), /*makeDflt=*/1), SQLITE_OK);
  const absl::Status status = Open().status();
  ASSERT_EQ(sqlite3_vfs_register(usual, /*makeDflt=*/1), SQLITE_OK);
  EXPECT_THAT(status, FailsWith(StatusCode::kFailedPrecondition, "local disk"));
}

TEST_F(SqliteStore, RefusesASequenceThatWouldReachIntoTheNextShard) {
  const std::unique_ptr<Store> store = Open().value();
  Writes writes{.shard = 255, .sequence = uint64_t{1} << 55, .journal = Journal({{Id(1), 0, "a"}})};
  EXPECT_THAT(Commit(*store, writes), FailsWith(StatusCode::kInvalidArgument, "2^55"));
  --writes.sequence;
  EXPECT_THAT(Commit(*store, writes), IsOk());
}

TEST_F(SqliteStore, ACommitSurvivesAKillInMidCheckpoint) {
  const auto commit_and_die = [&] {
    const std::unique_ptr<Store> store = Open().value();
    const Writes writes{
        .sequence = 1, .journal = Journal({{Id(2), 0, "live"}}), .ended = {Ended(Id(1), "ended")}};
    if (Commit(*store, writes).ok()) std::raise(SIGKILL);
  };
  ASSERT_EXIT(commit_and_die(), testing::KilledBySignal(SIGKILL), "");
  std::ofstream(file(), std::ios::app) << "the start of a page";

  const std::unique_ptr<Store> store = Open().value();
  EXPECT_THAT(Recover(*store), ElementsAre(Live{Id(2), "live", 0}));
  EXPECT_EQ(LogOf(*store, Id(1)), "ended");
}

TEST_F(SqliteStore, ACommitThatTheDiskRefusedCanBeMadeAgain) {
  const std::unique_ptr<Store> store = Open().value();
  const std::string log(1'000'000, 'x');
  const Writes writes{.ended = {Ended(Id(1), "small"), Ended(Id(2), log)}};

  rlimit usual{};
  ASSERT_EQ(getrlimit(RLIMIT_FSIZE, &usual), 0);
  const rlimit small{.rlim_cur = log.size() / 2, .rlim_max = usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  ASSERT_EQ(setrlimit(RLIMIT_FSIZE, &small), 0);
  const absl::Status refused = Commit(*store, writes);
  ASSERT_EQ(setrlimit(RLIMIT_FSIZE, &usual), 0);
  std::signal(SIGXFSZ, handler);

  EXPECT_THAT(refused, FailsWith(StatusCode::kUnavailable, file().string()));
  EXPECT_TRUE(store->List({}, 10).value().empty());
  EXPECT_THAT(Commit(*store, writes), IsOk());
  EXPECT_EQ(LogOf(*store, Id(2)), log);
}

TEST_F(SqliteStore, AJournalThatIsDroppedTakesNoLastingSpace) {
  const std::unique_ptr<Store> store = Open().value();
  ASSERT_THAT(Commit(*store, {.ended = {Ended(Id(0), "a"), Ended(Id(1), "b")}}), IsOk());
  const std::string row(1 << 20, 'x');
  for (uint64_t sequence = 1; sequence <= 64; ++sequence) {
    ASSERT_THAT(
        Commit(*store, {.sequence = sequence, .journal = row, .keep_journal_from = sequence}),
        IsOk());
    // A reader that kept its cursor would stop the write-ahead log from being reused.
    ASSERT_EQ(store->List({}, 1).value().size(), 1);
    ASSERT_EQ(LogOf(*store, Id(0)), "a");
  }
  EXPECT_LT(fs::file_size(file()), 4 * row.size());
  EXPECT_LT(fs::file_size(file().string() + "-wal"), 20 * row.size());
}

}  // namespace
}  // namespace odeon
