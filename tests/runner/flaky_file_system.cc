#include "runner/flaky_file_system.h"

#include <sqlite3.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <optional>
#include <vector>

#include "runner/simulation/dice.h"
#include "temporary_folder.h"

namespace odeon::simulation {
namespace {

// A write, or without bytes a truncation.
struct Change {
  size_t offset = 0;
  std::string bytes;
};

struct Platter {
  std::string synced;
  std::vector<Change> unsynced;

  void Apply(const Change& change) {
    const size_t end = change.offset + change.bytes.size();
    synced.resize(change.bytes.empty() ? end : std::max(end, synced.size()));
    synced.replace(change.offset, change.bytes.size(), change.bytes);
  }
};

// SQLite works on real files, which stand for the page cache. The platters are what would be left.
class SqliteDisk final : public Disk {
 public:
  explicit SqliteDisk(Sync sync) : sync_(sync) {
    current = this;
    vfs_.zName = "flaky";
    vfs_.xOpen = Open;
    vfs_.xDelete = Delete;
    sqlite3_vfs_register(&vfs_, /*makeDflt=*/1);
    Mount();
  }

  ~SqliteDisk() override {
    store_.reset();
    sqlite3_vfs_unregister(&vfs_);
    sqlite3_vfs_register(&real_, /*makeDflt=*/1);
  }

  Store& store() override { return *store_; }
  void Doom(uint64_t noise) override { operations_left_ = noise % 24; }

  void PowerCut(uint64_t noise) override {
    operations_left_ = 0;
    store_.reset();
    std::filesystem::remove_all(folder_.path());
    std::filesystem::create_directory(folder_.path());
    Dice dice(noise);
    const int lost_of_four = 1 + dice.Below(4);
    for (auto& [name, platter] : platters_) {
      for (const Change& change : std::exchange(platter.unsynced, {})) {
        if (dice.Below(4) >= lost_of_four) platter.Apply(change);
      }
      std::ofstream(name, std::ios::binary) << platter.synced;
    }
    operations_left_.reset();
    Mount();
  }

 private:
  void Mount() { store_ = OpenSqliteStore(folder_.path() / "odeon.db", sync_).value(); }

  bool HasPower() {
    if (!operations_left_) return true;
    if (*operations_left_ == 0) return false;
    --*operations_left_;
    return true;
  }

  static Platter& PlatterOf(sqlite3_file* file) {
    return current->platters_[current->names_.at(file)];
  }

  static int Open(sqlite3_vfs* /*vfs*/, const char* name, sqlite3_file* file, int flags,
                  int* out_flags) {
    const int result = current->real_.xOpen(&current->real_, name, file, flags, out_flags);
    if (result != SQLITE_OK || name == nullptr) return result;
    current->names_[file] = name;
    // The database and its log have different methods, and the same three of these.
    current->real_methods_ = file->pMethods;
    sqlite3_io_methods& methods = current->methods_[file->pMethods] = *file->pMethods;
    methods.xWrite = Write;
    methods.xTruncate = Truncate;
    methods.xSync = SyncFile;
    file->pMethods = &methods;
    return SQLITE_OK;
  }

  static int Delete(sqlite3_vfs* /*vfs*/, const char* name, int sync_folder) {
    if (!current->HasPower()) return SQLITE_IOERR_DELETE;
    current->platters_.erase(name);
    return current->real_.xDelete(&current->real_, name, sync_folder);
  }

  static int Write(sqlite3_file* file, const void* bytes, int size, sqlite3_int64 offset) {
    if (!current->HasPower()) return SQLITE_IOERR_WRITE;
    PlatterOf(file).unsynced.push_back(
        {static_cast<size_t>(offset), std::string(static_cast<const char*>(bytes), size)});
    return current->real_methods_->xWrite(file, bytes, size, offset);
  }

  static int Truncate(sqlite3_file* file, sqlite3_int64 size) {
    if (!current->HasPower()) return SQLITE_IOERR_TRUNCATE;
    PlatterOf(file).unsynced.push_back({static_cast<size_t>(size)});
    return current->real_methods_->xTruncate(file, size);
  }

  static int SyncFile(sqlite3_file* file, int /*flags*/) {
    if (!current->HasPower()) return SQLITE_IOERR_FSYNC;
    Platter& platter = PlatterOf(file);
    for (const Change& change : std::exchange(platter.unsynced, {})) platter.Apply(change);
    return SQLITE_OK;
  }

  static inline SqliteDisk* current = nullptr;

  const Sync sync_;
  TemporaryFolder folder_;
  sqlite3_vfs& real_ = *sqlite3_vfs_find(nullptr);
  sqlite3_vfs vfs_ = real_;
  const sqlite3_io_methods* real_methods_ = nullptr;
  std::map<const sqlite3_io_methods*, sqlite3_io_methods> methods_;
  std::map<sqlite3_file*, std::string> names_;
  std::map<std::string, Platter> platters_;
  std::optional<uint64_t> operations_left_;
  std::unique_ptr<Store> store_;
};

}  // namespace

std::unique_ptr<Disk> MakeSqliteDisk(Sync sync) { return std::make_unique<SqliteDisk>(sync); }

}  // namespace odeon::simulation
