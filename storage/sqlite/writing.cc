#include "odeon/storage/sqlite/writing.h"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/str_cat.h>
#include <sqlite3.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "odeon/storage/journal.h"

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
      "INSERT INTO live_tails VALUES (?, ?, ?) "
      "ON CONFLICT DO UPDATE SET start = excluded.start, bytes = excluded.bytes",
      tail.id, tail.offset, tail.bytes);
}

void End(Connection& connection, const EndedMatch& match) {
  const MatchRecord& record = match.record;
  connection.Run("INSERT INTO matches VALUES (?, CAST(? AS TEXT), ?, ?, ?, ?)", record.id,
                 record.game, record.end, record.summary, match.tail_offset, match.tail);
  if (match.was_folded) connection.Run("DELETE FROM live_tails WHERE match_id = ?", record.id);
}

// What is stored of a match past its segments, or nothing if it has ended.
std::optional<LogPart> LiveTail(Connection& connection, const MatchId& id) {
  if (connection.Integer("SELECT 1 FROM matches WHERE id = ?", id) != 0) return std::nullopt;
  LogPart tail{.id = id};
  tail.offset = connection.Integer(
      "SELECT start + length(bytes) FROM segments WHERE match_id = ? ORDER BY start DESC LIMIT 1",
      id);
  Query row = connection.Select("SELECT start, bytes FROM live_tails WHERE match_id = ?", id);
  if (row.Next() && !Extend(tail, row.Integer(0), row.Bytes(1))) ThrowGap(id, tail.offset);
  return tail;
}

using Tails = absl::flat_hash_map<MatchId, std::optional<LogPart>>;

void FoldRow(Connection& connection, std::string_view row, Tails& tails) {
  while (!row.empty()) {
    const std::optional<JournalPart> part = TakeJournalPart(row);
    if (!part) ThrowDamaged("a row of the journal is cut short");
    const auto [entry, is_new] = tails.try_emplace(part->id);
    std::optional<LogPart>& tail = entry->second;
    if (is_new) tail = LiveTail(connection, part->id);
    if (tail && !Extend(*tail, part->offset, part->bytes)) {
      ThrowGap(part->id, tail->offset + tail->bytes.size());
    }
  }
}

LogPart JoinSegments(Connection& connection, const MatchId& id) {
  LogPart log{.id = id};
  Query rows =
      connection.Select("SELECT start, bytes FROM segments WHERE match_id = ? ORDER BY start", id);
  while (rows.Next()) {
    if (!Extend(log, rows.Integer(0), rows.Bytes(1))) ThrowGap(id, log.bytes.size());
  }
  return log;
}

}  // namespace

void Apply(Connection& connection, const Writes& writes) {
  if (!writes.journal.empty()) AddJournalRow(connection, writes);
  for (const LogPart& segment : writes.segments) {
    if (segment.bytes.empty()) continue;
    connection.Run("INSERT INTO segments VALUES (?, ?, ?)", segment.id, segment.offset,
                   segment.bytes);
  }
  for (const LogPart& tail : writes.folded) PutLiveTail(connection, tail);
  for (const EndedMatch& match : writes.ended) End(connection, match);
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

void FoldJournal(Connection& connection) {
  Tails tails;
  for (Query rows = connection.Select("SELECT parts FROM journal ORDER BY position");
       rows.Next();) {
    FoldRow(connection, rows.Bytes(0), tails);
  }
  for (const auto& [id, tail] : tails) {
    if (tail) PutLiveTail(connection, *tail);
  }
  connection.Run("DELETE FROM journal");
  connection.Run("DELETE FROM live_tails WHERE EXISTS (SELECT 1 FROM matches WHERE id = match_id)");
}

void VisitLive(Connection& connection, const Store::LiveVisitor& visit) {
  Query rows = connection.Select("SELECT match_id, start, bytes FROM live_tails ORDER BY match_id");
  while (rows.Next()) {
    LogPart log = JoinSegments(connection, rows.Id(0));
    const uint64_t tail_offset = log.bytes.size();
    if (!Extend(log, rows.Integer(1), rows.Bytes(2))) ThrowGap(log.id, tail_offset);
    visit(log.id, std::move(log.bytes), tail_offset);
  }
}

void ThrowGap(const MatchId& id, uint64_t offset) {
  ThrowDamaged(absl::StrCat("the log of match ", id.text(), " has a gap at byte ", offset));
}

}  // namespace odeon::sqlite
