#include "odeon/storage/sqlite/connection.h"

#include <absl/strings/str_cat.h>
#include <sqlite3.h>

#include <cstring>

namespace odeon::sqlite {
namespace {

// In WAL mode a connection waits only while another recovers the log or closes the file.
constexpr int kBusyTimeoutMs = 5000;

int OpenFlags(Connection::Access access) {
  return SQLITE_OPEN_NOMUTEX |
         (access == Connection::Access::kWrite ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY);
}

}  // namespace

int64_t Query::Integer(int column) const { return statement_.getColumn(column).getInt64(); }

std::string_view Query::Bytes(int column) const {
  const SQLite::Column value = statement_.getColumn(column);
  const auto* const data = static_cast<const char*>(value.getBlob());
  return {data, static_cast<size_t>(value.getBytes())};
}

MatchId Query::Id(int column) const {
  const std::string_view bytes = Bytes(column);
  MatchId id;
  if (bytes.size() != id.bytes.size()) ThrowDamaged("a match's id is not 16 bytes long");
  std::memcpy(id.bytes.data(), bytes.data(), bytes.size());
  return id;
}

void Query::Bind(int index, std::string_view bytes) {
  if (bytes.size() > INT32_MAX) throw SQLite::Exception("a value is over 2 GiB", SQLITE_TOOBIG);
  // A null pointer would bind NULL instead of an empty blob.
  const void* const data = bytes.empty() ? "" : bytes.data();
  statement_.bind(index, data, static_cast<int>(bytes.size()));
}

void Query::Bind(int index, const MatchId& id) {
  statement_.bind(index, id.bytes.data(), static_cast<int>(id.bytes.size()));
}

Connection::Connection(const std::filesystem::path& file, Access access)
    : database_(file.c_str(), OpenFlags(access), kBusyTimeoutMs) {}

void Connection::SetCheckpointOnClose(bool checkpoint) {
  database_.check(sqlite3_db_config(database_.getHandle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE,
                                    checkpoint ? 0 : 1, nullptr));
}

void Connection::InterruptUnless(std::function<bool()> goes_on) {
  constexpr int kInstructions = 10'000;
  goes_on_ = std::move(goes_on);
  const auto interrupts = [](void* self) {
    return static_cast<Connection*>(self)->goes_on_() ? 0 : 1;
  };
  sqlite3_progress_handler(database_.getHandle(), kInstructions, interrupts, this);
}

SQLite::Statement& Connection::Prepared(const char* sql) {
  if (const auto found = statements_.find(sql); found != statements_.end()) return found->second;
  // Prepared first: Abseil's maps do not survive a constructor that throws.
  return statements_.emplace(sql, SQLite::Statement(database_, sql)).first->second;
}

Transaction::Transaction(Connection& connection) : connection_(connection) {
  connection_.Run("BEGIN");
}

Transaction::~Transaction() {
  // After some failures, such as a full disk, SQLite has rolled back by itself.
  if (sqlite3_get_autocommit(connection_.database_.getHandle()) == 0) {
    connection_.database_.tryExec("ROLLBACK");
  }
}

void ThrowDamaged(const std::string& what) { throw SQLite::Exception(what, SQLITE_CORRUPT); }

absl::Status ToStatus(const SQLite::Exception& error, const std::filesystem::path& file) {
  const std::string cause = absl::StrCat(file.string(), ": ", error.what());
  switch (error.getErrorCode() & 0xff) {
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
      return absl::DataLossError(
          absl::StrCat(cause, "; the file is damaged, so restore a backup or move it away"));
    case SQLITE_FULL:
      return absl::ResourceExhaustedError(absl::StrCat(cause, "; free some space on its disk"));
    case SQLITE_CANTOPEN:
    case SQLITE_PERM:
    case SQLITE_READONLY:
      return absl::PermissionDeniedError(
          absl::StrCat(cause, "; it must be a file that you may write, as must its folder"));
    case SQLITE_CONSTRAINT:
      return absl::AlreadyExistsError(cause);
    case SQLITE_INTERRUPT:
      return absl::CancelledError();
    case SQLITE_TOOBIG:
      return absl::InvalidArgumentError(cause);
    default:
      return absl::UnavailableError(cause);
  }
}

}  // namespace odeon::sqlite
