#pragma once

#include <cstdint>
#include <span>

#include "odeon/storage/sqlite/connection.h"
#include "odeon/storage/store.h"

namespace odeon::sqlite {

// Deletes ended matches as Store describes, inside the caller's transaction. Like Connection, it
// throws.
class Deleter {
 public:
  explicit Deleter(Connection& connection) : connection_(connection) {}

  int Delete(std::span<const MatchId> ids);
  bool Expire(const Retention& retention, int64_t now_unix_ms);

 private:
  bool DeleteOne(const MatchId& id);

  Connection& connection_;
  // Up to this row there are only kept matches, which need not be read again.
  int64_t kept_until_ = 0;
};

// Of the pages that the file uses, and of those that it has to spare.
int64_t UsedBytes(Connection& connection);
int64_t FreeBytes(Connection& connection);

}  // namespace odeon::sqlite
