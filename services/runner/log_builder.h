#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "odeon/log/v1/log.pb.h"
#include "odeon/services/runner/match.h"
#include "odeon/storage/store.h"

namespace odeon::hosting {

// Spaces a match's snapshots, so that seeking plays little of its log again and they take at most
// half as much room as that does.
class SnapshotPace {
 public:
  static constexpr uint64_t kLeastGapBytes = 4096;

  explicit SnapshotPace(uint64_t from_offset = 0) : due_(from_offset + kLeastGapBytes) {}

  // After a step, with the log at that size. The snapshot has no id.
  std::optional<Snapshot> Take(const Match& match, uint64_t log_bytes);

 private:
  uint64_t due_;
};

// Gives an ended match the rest of its log, packed if that is all of it and too short for a
// snapshot.
void SetTail(uint64_t offset, std::string bytes, EndedMatch& match);

// A log that was not played here, laid out as if it had been.
class BuiltLog {
 public:
  // `match` has just taken the entry.
  void Add(const log::v1::Entry& entry, const Match& match, bool stepped);

  // Adds the segments and the snapshots, for the match of that id.
  void WriteTo(const MatchId& id, Writes& writes) const;

  const std::vector<LogPart>& segments() const { return segments_; }
  const std::vector<Snapshot>& snapshots() const { return snapshots_; }
  const LogPart& tail() const { return tail_; }
  uint64_t size() const { return tail_.offset + tail_.bytes.size(); }

 private:
  std::vector<LogPart> segments_;
  std::vector<Snapshot> snapshots_;
  LogPart tail_;
  SnapshotPace pace_;
};

}  // namespace odeon::hosting
