#pragma once

#include <boost/intrusive/list.hpp>
#include <cstdint>
#include <optional>
#include <string>

#include "odeon/log/v1/log.pb.h"
#include "odeon/services/runner/limits.h"
#include "odeon/services/runner/log_builder.h"
#include "odeon/storage/store.h"

namespace odeon::hosting {

// The part of a live match's log that is not yet sealed. It belongs to a Journal, and is listed
// there while some of it is stored in the journal alone.
struct MatchLog
    : boost::intrusive::list_base_hook<boost::intrusive::link_mode<boost::intrusive::auto_unlink>> {
  MatchId id;
  uint64_t tail_offset = 0;
  std::string tail;
  SnapshotPace pace;
  bool folded = false;          // The store has a tail for it.
  uint64_t first_sequence = 0;  // While it is listed: of its oldest journal row.
};

// Turns what the matches of one shard log into Writes, and keeps the shard's journal short.
class Journal {
 public:
  // A tail of this size is sealed.
  static constexpr int64_t kSegmentBytes = 16 * kKiB;

  explicit Journal(uint8_t shard) { writes_.shard = shard; }

  // The first of `count` consecutive ids, above any that it has made or been shown.
  MatchId NewIds(uint32_t count, int64_t unix_ms, uint64_t noise);
  // For a log that the store has recovered.
  void Adopt(MatchLog& log);

  void Append(MatchLog& log, const log::v1::Entry& entry);
  // After the entry that completed a step.
  void Stepped(MatchLog& log, const Match& match);
  // For a new match, in place of its first entries.
  void Inherit(MatchLog& log, const BuiltLog& shared);
  // The log is of no more use. `match` gets its tail.
  void End(MatchLog& log, EndedMatch match);
  // For a match that it has not adopted.
  void Bury(EndedMatch match) { writes_.ended.push_back(std::move(match)); }
  void Remember(RequestRecord request, int64_t now_unix_ms);

  // What has gathered since the last call, if anything.
  std::optional<Writes> Flush();

 private:
  void Seal(MatchLog& log);
  void Fold(MatchLog& log);
  void StartGeneration();

  Writes writes_;
  uint64_t sequence_ = 1;  // Of the row that is gathering.
  MatchId last_id_;
  int64_t live_ = 0;
  boost::intrusive::list<MatchLog, boost::intrusive::constant_time_size<false>> unfolded_;
  uint64_t generation_start_ = 1;
  int64_t generation_bytes_ = 0;
  int64_t next_sweep_unix_ms_ = 0;
};

}  // namespace odeon::hosting
