#include "odeon/storage/sqlite/deleting.h"

#include <algorithm>

#include "odeon/storage/sqlite/tags.h"

namespace odeon::sqlite {
namespace {

// Commits wait while a transaction lasts.
constexpr int kRowsInTransaction = 256;

}  // namespace

int64_t UsedBytes(Connection& connection) {
  return connection.Integer("PRAGMA page_count") * connection.Integer("PRAGMA page_size") -
         FreeBytes(connection);
}

int64_t FreeBytes(Connection& connection) {
  return connection.Integer("PRAGMA freelist_count") * connection.Integer("PRAGMA page_size");
}

bool Deleter::DeleteOne(const MatchId& id) {
  Untag(connection_, id);
  connection_.Run("DELETE FROM matches WHERE id = ?", id);
  if (connection_.Integer("SELECT changes()") == 0) return false;
  connection_.Run("DELETE FROM segments WHERE match_id = ?", id);
  connection_.Run("DELETE FROM snapshots WHERE match_id = ?", id);
  connection_.Run("DELETE FROM played_in WHERE match_id = ?", id);
  return true;
}

int Deleter::Delete(std::span<const MatchId> ids) {
  // The numbers of the last rows are used again once those are gone.
  kept_until_ = 0;
  return static_cast<int>(std::ranges::count_if(ids, [&](auto& id) { return DeleteOne(id); }));
}

bool Deleter::Expire(const Retention& retention, int64_t now_unix_ms) {
  // Apart from `kept_until_`, which must not pass deletions that may yet be rolled back.
  int64_t after = kept_until_;
  for (int rows = 0; rows < kRowsInTransaction; ++rows) {
    MatchId id;
    int64_t age_millis = 0;
    {
      Query row = connection_.Select(
          "SELECT rowid, id, kept, ended_unix_ms FROM matches WHERE rowid > ? ORDER BY rowid",
          after);
      if (!row.Next()) return false;
      const bool all_kept = after == kept_until_;
      after = row.Integer(0);
      if (row.Integer(2) != 0) {
        if (all_kept) kept_until_ = after;
        continue;
      }
      id = row.Id(1);
      age_millis = now_unix_ms - row.Integer(3);
    }
    const bool old = retention.max_age_millis != 0 && age_millis > retention.max_age_millis;
    const bool full = retention.max_bytes != 0 && UsedBytes(connection_) > retention.max_bytes;
    if (!old && !full) return false;
    DeleteOne(id);
  }
  return true;
}

}  // namespace odeon::sqlite
