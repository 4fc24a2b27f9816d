#include "odeon/services/runner/log_builder.h"

#include <algorithm>
#include <utility>

#include "odeon/services/runner/batch.h"
#include "odeon/services/runner/journal.h"
#include "odeon/services/runner/log_packing.h"

namespace odeon::hosting {

std::optional<Snapshot> SnapshotPace::Take(const Match& match, uint64_t log_bytes) {
  if (log_bytes < due_ || match.ended() || match.AwaitedWorld()) return std::nullopt;
  Snapshot snapshot{.step = match.steps(), .offset = log_bytes, .bytes = match.Save()};
  due_ = log_bytes + std::max(kLeastGapBytes, 2 * snapshot.bytes.size());
  return snapshot;
}

void SetTail(uint64_t offset, std::string bytes, EndedMatch& match) {
  match.tail_offset = offset;
  match.tail =
      offset == 0 && bytes.size() < SnapshotPace::kLeastGapBytes ? Packed(bytes) : std::move(bytes);
}

void BuiltLog::Add(const log::v1::Entry& entry, const Match& match, bool stepped) {
  entry.ByteSizeLong();
  AppendListItem(entry, tail_.bytes);
  if (std::ssize(tail_.bytes) >= Journal::kSegmentBytes) {
    segments_.push_back(tail_);
    tail_.offset = size();
    tail_.bytes.clear();
  }
  if (!stepped) return;
  if (std::optional<Snapshot> snapshot = pace_.Take(match, size()))
    snapshots_.push_back(*std::move(snapshot));
}

void BuiltLog::WriteTo(const MatchId& id, Writes& writes) const {
  for (const LogPart& segment : segments_) writes.segments.emplace_back(segment).id = id;
  for (const Snapshot& snapshot : snapshots_) writes.snapshots.emplace_back(snapshot).id = id;
}

}  // namespace odeon::hosting
