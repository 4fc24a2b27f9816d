#include "odeon/storage/postgres/writing.h"

#include <absl/container/btree_map.h>
#include <absl/strings/str_cat.h>
#include <absl/time/clock.h>

#include <algorithm>
#include <limits>
#include <map>
#include <set>
#include <utility>

namespace odeon::postgres {
namespace {

constexpr int kRowsInExpiry = 256;

// The writes of a commit, table by table, so that their number adds no statements.
class Gathering {
 public:
  void Add(const Writes& writes) {
    if (!writes.journal.empty()) journal_.Add(writes.shard, writes.sequence, writes.journal);
    for (const LogPart& each : writes.segments) {
      if (!each.bytes.empty()) segments_.Add(each.id, each.offset, each.bytes);
    }
    for (const Snapshot& each : writes.snapshots) {
      snapshots_.Add(each.id, each.step, each.offset, each.bytes);
    }
    for (const LogPart& each : writes.folded) tails_[each.id] = &each;
    for (const EndedMatch& match : writes.ended) End(match);
    if (writes.keep_journal_from > 0) keep_from_[writes.shard] = writes.keep_journal_from;
    for (const RequestRecord& each : writes.requests) {
      requests_.Add(writes.shard, each.expires_unix_ms, each.key, each.reply);
    }
    if (writes.now_unix_ms) sweeps_[writes.shard] = *writes.now_unix_ms;
  }

  void WriteLogs(Connection& connection) const {
    connection.RunOn(journal_, "INSERT INTO journal SELECT * FROM unnest($1, $2, $3)");
    connection.RunOn(segments_, "INSERT INTO segments SELECT * FROM unnest($1, $2, $3)");
    connection.RunOn(snapshots_, "INSERT INTO snapshots SELECT * FROM unnest($1, $2, $3, $4)");
    Batch tails;
    for (const auto& [id, tail] : tails_) tails.Add(id, tail->offset, tail->bytes);
    connection.RunOn(tails,
                     "INSERT INTO live_tails SELECT * FROM unnest($1, $2, $3) ON CONFLICT "
                     "(match_id) DO UPDATE SET start = excluded.start, bytes = excluded.bytes");
    for (const auto& [shard, from] : keep_from_) {
      connection.Run("DELETE FROM journal WHERE shard = $1 AND sequence < $2", shard,
                     std::min<uint64_t>(from, std::numeric_limits<int64_t>::max()));
    }
  }

  void WriteEnds(Connection& connection, int writer) const {
    connection.RunOn(matches_,
                     absl::StrCat("WITH m AS (INSERT INTO matches SELECT *, $10 FROM "
                                  "unnest($1, $2, $3, $4, $5, $6, $7, $8, $9) RETURNING *) "
                                  "UPDATE sizes SET bytes = bytes + (SELECT sum(",
                                  kSizeOfMatch, ") FROM m) WHERE writer = $11"),
                     absl::ToUnixMillis(absl::Now()), writer);
    connection.RunOn(tagged_, "INSERT INTO tagged SELECT * FROM unnest($1, $2, $3, $4, $5)");
    connection.RunOn(results_,
                     "INSERT INTO tournament_results SELECT r.* FROM unnest($1, $2, $3) r(t) "
                     "JOIN tournaments ON id = t AND name <> ''");
    connection.RunOn(unfolded_, "DELETE FROM live_tails WHERE match_id = ANY ($1)");
  }

  void WriteRequests(Connection& connection) const {
    connection.RunOn(requests_, "INSERT INTO requests SELECT * FROM unnest($1, $2, $3, $4)");
    for (const auto& [shard, now] : sweeps_) {
      connection.Run("DELETE FROM requests WHERE shard = $1 AND expires_unix_ms < $2", shard, now);
    }
  }

 private:
  void End(const EndedMatch& match) {
    const MatchRecord& record = match.record;
    matches_.Add(record.id, record.game, record.end, record.kept, record.deal, record.world,
                 record.summary, match.tail_offset, match.tail);
    std::set<std::pair<std::string_view, int>> tags = {{"", 0}};
    for (const Participant& each : match.participants) tags.emplace(each.name, each.outcome);
    for (const auto& [name, outcome] : tags) {
      tagged_.Add(name, record.game, record.end, outcome, record.id);
    }
    if (match.tournament != 0) results_.Add(match.tournament, record.id, match.tournament_result);
    if (match.was_folded) unfolded_.Add(record.id);
  }

  Batch journal_, segments_, snapshots_, matches_, tagged_, results_, unfolded_, requests_;
  absl::btree_map<MatchId, const LogPart*> tails_;
  std::map<uint8_t, uint64_t> keep_from_;
  std::map<uint8_t, int64_t> sweeps_;
};

// Those who delete take turns, so that two do not both make room.
void TakeTurn(Connection& connection) {
  connection.Run("SELECT 1 FROM sizes WHERE writer = $1 FOR UPDATE", kDeleter);
}

}  // namespace

void Apply(Connection& connection, std::span<const Writes* const> writes, int writer) {
  Gathering gathering;
  for (const Writes* const each : writes) gathering.Add(*each);
  gathering.WriteLogs(connection);
  gathering.WriteEnds(connection, writer);
  gathering.WriteRequests(connection);
}

int Delete(Connection& connection, std::span<const MatchId> ids) {
  TakeTurn(connection);
  Batch batch;
  for (const MatchId& id : ids) batch.Add(id);
  std::optional<Rows> deleted = connection.RunOn(
      batch,
      absl::StrCat("WITH m AS (DELETE FROM matches WHERE id = ANY ($1) RETURNING *), "
                   "t AS (DELETE FROM tagged USING m WHERE match_id || '' = m.id), "
                   "g AS (DELETE FROM segments USING m WHERE match_id = m.id), "
                   "s AS (DELETE FROM snapshots USING m WHERE match_id = m.id) "
                   "UPDATE sizes SET bytes = bytes - (SELECT coalesce(sum(",
                   kSizeOfMatch, "), 0) FROM m) WHERE writer = $2 ",
                   "RETURNING (SELECT count(*) FROM m)"),
      kDeleter);
  return deleted && deleted->Next() ? static_cast<int>(deleted->Integer(0)) : 0;
}

bool Expire(Connection& connection, const Retention& retention, int64_t now_unix_ms) {
  TakeTurn(connection);
  int64_t bytes = connection.Integer("SELECT sum(bytes)::bigint FROM sizes");
  Rows oldest = connection.Run(absl::StrCat("SELECT id, ended_unix_ms, ", kSizeOfMatch,
                                            " FROM matches m WHERE kept = 0 ORDER BY position "
                                            "LIMIT $1"),
                               kRowsInExpiry);
  std::vector<MatchId> due;
  while (oldest.Next()) {
    const int64_t age_millis = now_unix_ms - oldest.Integer(1);
    const bool old = retention.max_age_millis != 0 && age_millis > retention.max_age_millis;
    const bool full = retention.max_bytes != 0 && bytes > retention.max_bytes;
    if (!old && !full) break;
    due.push_back(oldest.Id(0));
    bytes -= oldest.Integer(2);
  }
  return Delete(connection, due) == kRowsInExpiry;
}

}  // namespace odeon::postgres
