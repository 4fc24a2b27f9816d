#pragma once

#include <cstdint>
#include <span>

#include "odeon/storage/postgres/connection.h"
#include "odeon/storage/store.h"

// What Store promises of these, inside the caller's transaction.

namespace odeon::postgres {

// The rows of the table `sizes` that follow the shards' own.
inline constexpr int kWriterWithoutLease = 256;
inline constexpr int kDeleter = 257;

// A match's bytes, for a statement that calls its row `m`.
inline constexpr const char* kSizeOfMatch =
    "length(m.summary) + length(m.tail) + m.tail_start + 400";

void Apply(Connection& connection, std::span<const Writes* const> writes, int writer);
int Delete(Connection& connection, std::span<const MatchId> ids);
bool Expire(Connection& connection, const Retention& retention, int64_t now_unix_ms);

}  // namespace odeon::postgres
