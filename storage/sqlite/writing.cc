#include "odeon/storage/sqlite/writing.h"

#include <absl/container/btree_map.h>
#include <absl/time/clock.h>
#include <sqlite3.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "odeon/storage/journal.h"
#include "odeon/storage/sqlite/tags.h"
#include "odeon/storage/sqlite/tournaments.h"

namespace odeon::sqlite {
namespace {

// Shard and sequence share one integer, the rowid, so the journal needs no index.
constexpr int kSequenceBits = 55;
constexpr uint64_t kSequenceLimit = uint64_t{1} << kSequenceBits;

uint64_t Position(uint8_t shard, uint64_t sequence) {
  return (uint64_t{shard} << kSequenceBits) + sequence;
}

void AddJournalRow(Connection& connection, const Writes& writes) {
  if (writes.sequence >= kSequenceLimit) {
    throw SQLite::Exception("a journal's sequence must be below 2^55", SQLITE_TOOBIG);
  }
  connection.Run("INSERT INTO journal VALUES (?, ?)", Position(writes.shard, writes.sequence),
                 writes.journal);
}

void DropJournalRows(Connection& connection, uint8_t shard, uint64_t keep_from) {
  connection.Run("DELETE FROM journal WHERE position BETWEEN ? AND ?", Position(shard, 0),
                 Position(shard, std::min(keep_from, kSequenceLimit) - 1));
}

void PutLiveTail(Connection& connection, const LogPart& tail) {
  connection.Run(
      "INSERT INTO live_tails (match_id, start, bytes) VALUES (?, ?, ?) "
      "ON CONFLICT DO UPDATE SET start = excluded.start, bytes = excluded.bytes",
      tail.id, tail.offset, tail.bytes);
}

void End(Connection& connection, const EndedMatch& match, Tagger& tagger, int64_t now_unix_ms) {
  const MatchRecord& record = match.record;
  connection.Run(
      "INSERT INTO matches VALUES (?, CAST(? AS TEXT), ?, ?, ?, ?, CAST(? AS TEXT), ?, ?, ?)",
      record.id, record.game, record.end, now_unix_ms, record.kept, record.deal, tagger.Tag(match),
      record.summary, match.tail_offset, match.tail);
  if (!record.world.empty()) {
    connection.Run("INSERT INTO played_in VALUES (?, CAST(? AS TEXT))", record.id, record.world);
  }
  if (match.tournament != 0) AddTournamentResult(connection, match);
  if (match.was_folded) connection.Run("DELETE FROM live_tails WHERE match_id = ?", record.id);
}

// What is stored of a match past its segments, or nothing if it has ended.
std::optional<JoinedLog> LiveTail(Connection& connection, const MatchId& id) {
  if (connection.Integer("SELECT 1 FROM matches WHERE id = ?", id) != 0) return std::nullopt;
  JoinedLog tail{{.id = id}};
  tail.part.offset = connection.Integer(
      "SELECT start + length(bytes) FROM segments WHERE match_id = ? ORDER BY start DESC LIMIT 1",
      id);
  Query row = connection.Select("SELECT start, bytes FROM live_tails WHERE match_id = ?", id);
  if (row.Next()) tail.Add(row.Integer(0), row.Bytes(1));
  return tail;
}

// In order, so that the tails are appended to their index.
using Tails = absl::btree_map<MatchId, std::optional<JoinedLog>>;

void FoldRow(Connection& connection, std::string_view row, Tails& tails) {
  while (!row.empty()) {
    const std::optional<JournalPart> part = TakeJournalPart(row);
    if (!part) ThrowDamaged("a row of the journal is cut short");
    const auto [entry, is_new] = tails.try_emplace(part->id);
    std::optional<JoinedLog>& tail = entry->second;
    if (is_new) tail = LiveTail(connection, part->id);
    if (part->marks_end()) tail.reset();
    if (tail) tail->Add(part->offset, part->bytes);
  }
}

JoinedLog JoinSegments(Connection& connection, const MatchId& id) {
  JoinedLog log{{.id = id}};
  Query rows =
      connection.Select("SELECT start, bytes FROM segments WHERE match_id = ? ORDER BY start", id);
  while (rows.Next()) log.Add(rows.Integer(0), rows.Bytes(1));
  return log;
}

void Apply(Connection& connection, const Writes& writes, Tagger& tagger) {
  if (!writes.journal.empty()) AddJournalRow(connection, writes);
  for (const LogPart& segment : writes.segments) {
    if (segment.bytes.empty()) continue;
    connection.Run("INSERT INTO segments VALUES (?, ?, ?)", segment.id, segment.offset,
                   segment.bytes);
  }
  for (const Snapshot& each : writes.snapshots) {
    connection.Run("INSERT INTO snapshots VALUES (?, ?, ?, ?)", each.id, each.step, each.offset,
                   each.bytes);
  }
  for (const LogPart& tail : writes.folded) PutLiveTail(connection, tail);
  const int64_t now_unix_ms = absl::ToUnixMillis(absl::Now());
  for (const EndedMatch& match : writes.ended) End(connection, match, tagger, now_unix_ms);
  if (writes.keep_journal_from > 0) {
    DropJournalRows(connection, writes.shard, writes.keep_journal_from);
  }
  for (const RequestRecord& request : writes.requests) {
    connection.Run("INSERT INTO requests VALUES (?, ?, ?)", request.expires_unix_ms, request.key,
                   request.reply);
  }
  if (writes.now_unix_ms) {
    connection.Run("DELETE FROM requests WHERE expires_unix_ms < ?", *writes.now_unix_ms);
  }
}

}  // namespace

void Apply(Connection& connection, std::span<const Writes* const> writes) {
  Tagger tagger(connection);
  for (const Writes* const shard : writes) Apply(connection, *shard, tagger);
}

void FoldJournal(Connection& connection) {
  Tails tails;
  for (Query rows = connection.Select("SELECT parts FROM journal ORDER BY position");
       rows.Next();) {
    FoldRow(connection, rows.Bytes(0), tails);
  }
  for (const auto& [id, tail] : tails) {
    if (!tail) continue;
    PutLiveTail(connection, tail->part);
    if (tail->cut) connection.Run("UPDATE live_tails SET cut = 1 WHERE match_id = ?", id);
  }
  connection.Run("DELETE FROM journal");
  connection.Run("DELETE FROM live_tails WHERE EXISTS (SELECT 1 FROM matches WHERE id = match_id)");
}

void VisitLive(Connection& connection, const Store::LiveVisitor& visit) {
  Query rows =
      connection.Select("SELECT match_id, start, bytes, cut FROM live_tails ORDER BY match_id");
  while (rows.Next()) {
    JoinedLog log = JoinSegments(connection, rows.Id(0));
    const uint64_t tail_offset = log.part.bytes.size();
    log.Add(rows.Integer(1), rows.Bytes(2));
    visit({log.part.id, std::move(log.part.bytes), tail_offset, log.cut || rows.Integer(3) != 0});
  }
}

}  // namespace odeon::sqlite
