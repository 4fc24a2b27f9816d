#include "odeon/services/runner/journal.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "odeon/services/runner/batch.h"

namespace odeon::hosting {
namespace {

// A generation is long enough for most short matches to end in it, and so never to be folded.
constexpr int64_t kLeastGenerationBytes = 256 * kKiB;
constexpr int64_t kGenerationBytesPerMatch = kKiB;
constexpr int64_t kSweepMillis = 10'000;

}  // namespace

MatchId Journal::NewIds(uint32_t count, int64_t unix_ms, uint64_t noise) {
  const MatchId first = MatchId::After(last_id_, unix_ms, writes_.shard, noise);
  last_id_ = first.Plus(count - 1);
  live_ += count;
  return first;
}

void Journal::Adopt(MatchLog& log) {
  log.folded = true;
  log.pace = SnapshotPace(log.tail_offset);
  last_id_ = std::max(last_id_, log.id);
  ++live_;
}

void Journal::Append(MatchLog& log, const log::v1::Entry& entry) {
  const size_t start = log.tail.size();
  entry.ByteSizeLong();
  AppendListItem(entry, log.tail);
  if (std::ssize(log.tail) >= kSegmentBytes) {
    Seal(log);
    return;
  }
  AppendToJournal(writes_.journal, log.id, log.tail_offset + start,
                  std::string_view(log.tail).substr(start));
  if (!log.is_linked()) {
    log.first_sequence = sequence_;
    unfolded_.push_back(log);
  }
}

void Journal::Stepped(MatchLog& log, const Match& match) {
  if (std::optional<Snapshot> snapshot = log.pace.Take(match, log.tail_offset + log.tail.size())) {
    writes_.snapshots.emplace_back(*std::move(snapshot)).id = log.id;
  }
}

void Journal::Inherit(MatchLog& log, const BuiltLog& shared) {
  shared.WriteTo(log.id, writes_);
  log.tail_offset = shared.tail().offset;
  log.tail = shared.tail().bytes;
  log.pace = SnapshotPace(log.tail_offset);
  Fold(log);
}

void Journal::Seal(MatchLog& log) {
  const uint64_t end = log.tail_offset + log.tail.size();
  writes_.segments.push_back({log.id, log.tail_offset, std::exchange(log.tail, {})});
  log.tail_offset = end;
  Fold(log);
}

void Journal::Fold(MatchLog& log) {
  writes_.folded.push_back({log.id, log.tail_offset, log.tail});
  log.folded = true;
  log.unlink();
}

void Journal::End(MatchLog& log, EndedMatch match) {
  EndInJournal(writes_.journal, log.id);
  SetTail(log.tail_offset, std::move(log.tail), match);
  match.was_folded = log.folded;
  writes_.ended.push_back(std::move(match));
  log.unlink();
  --live_;
}

void Journal::Remember(RequestRecord request, int64_t now_unix_ms) {
  writes_.requests.push_back(std::move(request));
  if (now_unix_ms < next_sweep_unix_ms_) return;
  writes_.now_unix_ms = now_unix_ms;
  next_sweep_unix_ms_ = now_unix_ms + kSweepMillis;
}

// Folds the matches that still need the generation before this one, and drops that.
void Journal::StartGeneration() {
  while (!unfolded_.empty() && unfolded_.front().first_sequence < generation_start_) {
    Fold(unfolded_.front());
  }
  writes_.keep_journal_from = generation_start_;
  generation_start_ = sequence_ + 1;
  generation_bytes_ = 0;
}

std::optional<Writes> Journal::Flush() {
  if (writes_.empty()) return std::nullopt;
  generation_bytes_ += std::ssize(writes_.journal);
  if (generation_bytes_ >= std::max(kLeastGenerationBytes, live_ * kGenerationBytesPerMatch)) {
    StartGeneration();
  }
  writes_.sequence = sequence_++;
  return std::exchange(writes_, Writes{.shard = writes_.shard});
}

}  // namespace odeon::hosting
