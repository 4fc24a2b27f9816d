#include "odeon/storage/postgres/recovery.h"

#include <absl/container/btree_map.h>

#include <optional>
#include <utility>
#include <vector>

#include "odeon/storage/journal.h"

namespace odeon::postgres {
namespace {

constexpr int kRowsInPage = 256;
constexpr size_t kBytesInWrite = size_t{4} << 20U;

// Nothing for a match that has ended.
using Tails = absl::btree_map<MatchId, std::optional<JoinedLog>>;

void ReadTails(Connection& connection, const Batch& ids, Tails& tails) {
  std::optional<Rows> rows = connection.RunOn(
      ids,
      "SELECT i, (SELECT s.start + length(s.bytes) FROM segments s WHERE s.match_id = i "
      "ORDER BY s.start DESC LIMIT 1), t.start, t.bytes "
      "FROM unnest($1) i LEFT JOIN live_tails t ON t.match_id = i "
      "WHERE NOT EXISTS (SELECT FROM matches WHERE id = i)");
  while (rows && rows->Next()) {
    JoinedLog& tail = tails[rows->Id(0)].emplace();
    tail.part = {rows->Id(0), static_cast<uint64_t>(rows->Integer(1))};
    if (rows->Has(2)) tail.Add(rows->Integer(2), rows->Bytes(3));
  }
}

Tails ReadJournal(Connection& connection, int first_shard, int last_shard) {
  Tails tails;
  for (std::pair<int64_t, int64_t> after(first_shard, -1);;) {
    Rows rows = connection.Run(
        "SELECT shard, sequence, parts FROM journal WHERE (shard, sequence) > ($1, $2) "
        "AND shard <= $3 ORDER BY shard, sequence LIMIT $4",
        after.first, after.second, last_shard, kRowsInPage);
    if (rows.count() == 0) return tails;
    std::vector<JournalPart> parts;
    Batch unread;
    while (rows.Next()) {
      after = {rows.Integer(0), rows.Integer(1)};
      for (std::string_view row = rows.Bytes(2); !row.empty();) {
        const std::optional<JournalPart> part = TakeJournalPart(row);
        if (!part) throw Failure(absl::DataLossError("a row of the journal is cut short"));
        if (tails.try_emplace(part->id).second) unread.Add(part->id);
        parts.push_back(*part);
      }
    }
    ReadTails(connection, unread, tails);
    for (const JournalPart& part : parts) {
      std::optional<JoinedLog>& tail = tails[part.id];
      if (part.marks_end()) tail.reset();
      if (tail) tail->Add(part.offset, part.bytes);
    }
  }
}

template <class Write>
void InTransaction(Connection& connection, Lease* lease, const Write& write) {
  connection.RunScript("BEGIN");
  if (lease != nullptr) lease->Hold(connection);
  write();
  connection.RunScript("COMMIT");
}

JoinedLog JoinSegments(Connection& connection, const MatchId& id) {
  JoinedLog log{{.id = id}};
  Rows rows =
      connection.Run("SELECT start, bytes FROM segments WHERE match_id = $1 ORDER BY start", id);
  while (rows.Next()) log.Add(rows.Integer(0), rows.Bytes(1));
  return log;
}

}  // namespace

// The tails are written first, and folding a row a second time changes nothing. So it may stop
// anywhere.
void FoldJournal(Connection& connection, Lease* lease) {
  const int first = lease != nullptr ? lease->shard() : 0;
  const int last = lease != nullptr ? lease->shard() : UINT8_MAX;
  Batch batch;
  const auto write = [&] {
    connection.RunOn(std::exchange(batch, {}),
                     "INSERT INTO live_tails SELECT * FROM unnest($1, $2, $3, $4) ON CONFLICT "
                     "(match_id) DO UPDATE SET start = excluded.start, bytes = excluded.bytes, "
                     "cut = live_tails.cut | excluded.cut");
  };
  for (const auto& [id, tail] : ReadJournal(connection, first, last)) {
    if (tail) batch.Add(id, tail->part.offset, tail->part.bytes, tail->cut);
    if (batch.bytes() > kBytesInWrite) InTransaction(connection, lease, write);
  }
  InTransaction(connection, lease, [&] {
    write();
    connection.Run("DELETE FROM journal WHERE shard BETWEEN $1 AND $2", first, last);
    connection.Run(
        "DELETE FROM live_tails WHERE get_byte(match_id, 6) BETWEEN $1 AND $2 "
        "AND EXISTS (SELECT FROM matches WHERE id = match_id)",
        first, last);
  });
}

void VisitLive(Connection& connection, const Lease* lease, const Store::LiveVisitor& visit) {
  const std::string sql =
      "SELECT match_id, start, bytes, cut, EXISTS (SELECT FROM segments s WHERE s.match_id = "
      "t.match_id) FROM live_tails t WHERE match_id > $1 AND " +
      std::string(lease != nullptr ? "get_byte(match_id, 6) = $2" : "$2 = 0") +
      " ORDER BY match_id LIMIT $3";
  for (MatchId after;;) {
    Rows rows = connection.Run(sql, after, lease != nullptr ? lease->shard() : 0, kRowsInPage);
    if (rows.count() == 0) return;
    while (rows.Next()) {
      after = rows.Id(0);
      JoinedLog log = rows.Integer(4) != 0 ? JoinSegments(connection, after) : JoinedLog();
      const uint64_t tail_offset = log.part.bytes.size();
      log.Add(rows.Integer(1), rows.Bytes(2));
      visit({after, std::move(log.part.bytes), tail_offset, log.cut || rows.Integer(3) != 0});
    }
  }
}

}  // namespace odeon::postgres
