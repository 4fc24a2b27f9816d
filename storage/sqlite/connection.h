#pragma once

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>
#include <absl/container/node_hash_map.h>
#include <absl/status/status.h>

#include <concepts>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "odeon/storage/match_id.h"

// Everything here reports failure by throwing SQLite::Exception, which ToStatus converts at the
// store's boundary.

namespace odeon::sqlite {

// One run of a prepared statement. Destroying it closes its cursor.
class Query {
 public:
  // Strings and ids are bound as blobs.
  template <class... Parameters>
  explicit Query(SQLite::Statement& statement, const Parameters&... parameters)
      : statement_(statement) {
    [[maybe_unused]] int index = 0;
    (Bind(++index, parameters), ...);
  }
  Query(const Query&) = delete;
  Query& operator=(const Query&) = delete;
  ~Query() { statement_.tryReset(); }

  // Moves to the next row, if there is one.
  bool Next() { return statement_.executeStep(); }

  // Columns of the current row, from 0. A view lasts until the next call of Next().
  int64_t Integer(int column) const;
  std::string_view Bytes(int column) const;
  MatchId Id(int column) const;

 private:
  void Bind(int index, std::integral auto value) {
    statement_.bind(index, static_cast<int64_t>(value));
  }
  void Bind(int index, std::string_view bytes);
  void Bind(int index, const MatchId& id);

  SQLite::Statement& statement_;
};

// A connection that prepares each statement once. For one thread at a time.
class Connection {
 public:
  enum class Access { kRead, kWrite };

  Connection(const std::filesystem::path& file, Access access);

  // `sql` is a string literal: its address is the key of its prepared statement.
  template <class... Parameters>
  Query Select(const char* sql, const Parameters&... parameters) {
    return Query(Prepared(sql), parameters...);
  }
  template <class... Parameters>
  void Run(const char* sql, const Parameters&... parameters) {
    Select(sql, parameters...).Next();
  }
  // The first column of the first row; 0 if that is null or there is none.
  template <class... Parameters>
  int64_t Integer(const char* sql, const Parameters&... parameters) {
    Query query = Select(sql, parameters...);
    return query.Next() ? query.Integer(0) : 0;
  }

  // Any number of statements, which are not kept.
  void RunScript(const std::string& sql) { database_.exec(sql); }
  // Whether the last connection to close moves the write-ahead log into the file. It does at first.
  void SetCheckpointOnClose(bool checkpoint);
  // A long statement asks now and then whether to go on.
  void InterruptUnless(std::function<bool()> goes_on);

 private:
  friend class Transaction;

  SQLite::Statement& Prepared(const char* sql);

  std::function<bool()> goes_on_;
  SQLite::Database database_;
  absl::node_hash_map<const char*, SQLite::Statement> statements_;
};

// Rolls back unless it was committed.
class Transaction {
 public:
  explicit Transaction(Connection& connection);
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction();

  void Commit() { connection_.Run("COMMIT"); }

 private:
  Connection& connection_;
};

// Reports contents that SQLite finds sound but that no store would have written.
[[noreturn]] void ThrowDamaged(const std::string& what);

// One line that names the file, the cause and, where there is one, the remedy.
absl::Status ToStatus(const SQLite::Exception& error, const std::filesystem::path& file);

}  // namespace odeon::sqlite
