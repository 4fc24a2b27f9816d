#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/status/status.h>

#include <chrono>
#include <concepts>
#include <cstdint>
#include <exception>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "odeon/storage/match_id.h"

struct pg_conn;
struct pg_result;

// Every value is a bigint or a bytea, and travels in binary. So text keeps its bytes and sorts by
// them, whatever the database's encoding and locale. Failures are thrown, and Database converts
// them at the store's boundary.

namespace odeon::postgres {

struct Failure : std::exception {
  explicit Failure(absl::Status why) : status(std::move(why)) {}

  absl::Status status;
};

struct Value {
  explicit Value(std::integral auto number) : Value(OfInteger(static_cast<int64_t>(number))) {}
  explicit Value(std::string_view text);
  explicit Value(const MatchId& id);
  Value(uint32_t of_type, std::string encoded) : type(of_type), bytes(std::move(encoded)) {}

  static Value OfInteger(int64_t number);

  uint32_t type = 0;
  std::string bytes;
};

// Rows for one statement, which gets each column as an array.
class Batch {
 public:
  template <class... Cells>
  void Add(const Cells&... cells) {
    size_t column = 0;
    (AddCell(column++, Value(cells)), ...);
  }
  // Row by row, from the left.
  void AddCell(size_t column, const Value& cell);

  bool empty() const { return rows_ == 0; }
  size_t bytes() const { return bytes_; }
  std::vector<Value> Arrays() const;

 private:
  std::vector<Value> columns_;
  uint32_t rows_ = 0;
  size_t bytes_ = 0;
};

// All that a statement gave.
class Rows {
 public:
  explicit Rows(pg_result* result);

  // Moves to the next row, if there is one.
  bool Next();
  // The number that it gave or changed.
  int64_t count() const;

  // Columns of the current row, from 0. Null is 0, or empty.
  bool Has(int column) const;
  int64_t Integer(int column) const;
  std::string_view Bytes(int column) const;
  std::string Text(int column) const { return std::string(Bytes(column)); }
  MatchId Id(int column) const;

  // What `make(*this)` gives for each row.
  template <class Make>
  auto Each(const Make& make) {
    std::vector<decltype(make(*this))> items;
    while (Next()) items.push_back(make(*this));
    return items;
  }

 private:
  std::unique_ptr<pg_result, void (*)(pg_result*)> result_;
  int row_ = -1;
};

// InvalidArgument unless it can be used. No message, of this or of a connection, has its password.
absl::Status CheckUrl(const std::string& url);

// A connection that prepares each statement once. For one thread at a time, and of no more use once
// it has thrown.
class Connection {
 public:
  // It waits no longer than `patience` for the server to go on with an answer.
  Connection(const std::string& url, std::chrono::milliseconds patience);

  template <class... Parameters>
  Rows Run(const std::string& sql, const Parameters&... parameters) {
    const std::vector<Value> values = {Value(parameters)...};
    return Execute(sql, values);
  }
  // The first column of the first row, or 0.
  template <class... Parameters>
  int64_t Integer(const std::string& sql, const Parameters&... parameters) {
    Rows rows = Run(sql, parameters...);
    return rows.Next() ? rows.Integer(0) : 0;
  }
  // The columns come first, and then the other parameters. Nothing is run for an empty batch.
  template <class... Parameters>
  std::optional<Rows> RunOn(const Batch& batch, const std::string& sql,
                            const Parameters&... parameters) {
    if (batch.empty()) return std::nullopt;
    std::vector<Value> values = batch.Arrays();
    (values.emplace_back(parameters), ...);
    return Execute(sql, values);
  }
  void RunScript(const std::string& sql);

  // False if the server has hung up since the last statement.
  bool IsAlive() const;

 private:
  Rows Execute(const std::string& sql, std::span<const Value> values);
  Rows Await(int sent);
  [[noreturn]] void ThrowBroken() const;

  std::unique_ptr<pg_conn, void (*)(pg_conn*)> connection_;
  std::chrono::milliseconds patience_;
  absl::flat_hash_map<std::string, std::string> prepared_;  // Names by text.
};

}  // namespace odeon::postgres
