#pragma once

#include <absl/status/statusor.h>

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "odeon/storage/game_store.h"
#include "odeon/storage/match_id.h"

namespace odeon {

class TournamentStore;
class WorldStore;

// A match's log is bytes that the store does not understand. It holds them in up to three places:
//
//   segments   sealed parts of a long log, from its beginning
//   a tail     the rest, as of the match's last folding or its end
//   a journal  one row for each commit of a shard, with what all its matches appended
//
// Moves go to the journal alone, which is what makes a commit cheap. Old rows are dropped once the
// matches in them have ended or been folded.

// The bytes of one log from `offset` on.
struct LogPart {
  MatchId id;
  uint64_t offset = 0;
  std::string bytes;
};

// Adds to a journal row. Parts of one match are appended in order, with no gaps.
void AppendToJournal(std::string& row, const MatchId& id, uint64_t offset, std::string_view bytes);
// Marks that the match has ended, so that its parts revive nothing once it has been deleted.
void EndInJournal(std::string& row, const MatchId& id);

// A match after one of its steps, which saves playing its log from the start.
struct Snapshot {
  MatchId id;
  uint32_t step = 0;
  uint64_t offset = 0;  // Where the log goes on.
  std::string bytes;
};

// Someone whom a match can be found by, and what it came to for them.
struct Participant {
  std::string name;  // Not empty.
  int outcome = 0;
};

// Empty or 0 is any.
struct MatchFilter {
  MatchId after;
  std::optional<MatchId> before;
  std::string game;
  int end = 0;
  std::string name;
  int outcome = 0;  // Of that name.
  bool newest_first = false;
};

// What is listed of an ended match.
struct MatchRecord {
  MatchId id;
  std::string game;
  int end = 0;          // How it ended.
  std::string summary;  // The rest, which the store does not understand either.
  uint64_t deal = 0;    // The same for matches that were dealt alike, or 0.
  bool kept = false;    // Retention spares it.
  std::string world;    // The digest of the one that it was given, if any.
};

struct EndedMatch {
  MatchRecord record;
  uint64_t tail_offset = 0;
  std::string tail;
  bool was_folded = false;  // If so, its live tail is removed.
  std::vector<Participant> participants;
  // The tournament that had it played, or 0, and what is added to that one's results.
  int64_t tournament = 0;
  std::string tournament_result;
};

// A match that has not ended.
struct LiveLog {
  MatchId id;
  std::string bytes;
  uint64_t tail_offset = 0;
  bool cut = false;  // The log has a gap, and this is what comes before it.
};

struct PlayerRecord {
  std::string name;
  int64_t created_unix_ms = 0;
  std::string token_hash;  // Empty once it is revoked.

  friend bool operator==(const PlayerRecord&, const PlayerRecord&) = default;
};

// How much of the ended matches is kept. 0 is no limit.
struct Retention {
  int64_t max_age_millis = 0;  // From a match's end.
  int64_t max_bytes = 0;       // Of the whole store.
};

// Remembers a request, so that a repeat of it does nothing new.
struct RequestRecord {
  std::string key;
  int64_t expires_unix_ms = 0;
  std::string reply;
};

// What one shard has to store at one time. Its parts are applied in the order they stand here.
struct Writes {
  uint8_t shard = 0;
  // Rises within the shard, also from one run to the next. `journal` is stored unless it is empty.
  uint64_t sequence = 0;
  std::string journal;
  std::vector<LogPart> segments;
  std::vector<Snapshot> snapshots;
  // Each replaces the tail of a live match, and starts where that match's segments end.
  std::vector<LogPart> folded;
  std::vector<EndedMatch> ended;
  // The shard's journal rows with a lower sequence are dropped.
  uint64_t keep_journal_from = 0;
  std::vector<RequestRecord> requests;
  // If set, requests that expire before it are dropped.
  std::optional<int64_t> now_unix_ms;

  bool empty() const;
};

// Every method is safe on any thread and may block. Reads see every write that has returned, and do
// not wait for one that is under way.
class Store {
 public:
  virtual ~Store() = default;

  // All or nothing. After a failure the next commit must have exactly the same writes: if only the
  // reply was lost, the store takes it for a repeat and writes nothing.
  virtual absl::Status Commit(std::span<const Writes* const> writes) = 0;

  // Folds the whole journal into the tails of its matches, leaving it empty, so that sequences may
  // start again from 1. Then visits each match that has not ended, by rising id. Call it once,
  // before any commit.
  using LiveVisitor = std::function<void(LiveLog)>;
  virtual absl::Status Recover(const LiveVisitor& visit) = 0;
  // Oldest first.
  virtual absl::StatusOr<std::vector<RequestRecord>> UnexpiredRequests(int64_t now_unix_ms) = 0;

  // These know ended matches only.

  // One for each id, in order.
  virtual absl::StatusOr<std::vector<std::optional<MatchRecord>>> Find(
      std::span<const MatchId> ids) = 0;
  // The first `limit`, by id. That takes no longer as the store grows.
  virtual absl::StatusOr<std::vector<MatchRecord>> List(const MatchFilter& filter, int limit) = 0;
  // Visits the log's segments and then its tail, from the offset `from` on, until `visit` returns
  // false. It holds no cursor open during a visit. NotFound if there is no such match; DataLoss if
  // the parts leave a gap.
  virtual absl::Status ReadLog(const MatchId& id, uint64_t from,
                               const std::function<bool(std::string_view part)>& visit) = 0;

  // The latest of an earlier step.
  virtual absl::StatusOr<std::optional<Snapshot>> SnapshotBefore(const MatchId& id,
                                                                 uint32_t step) = 0;

  // All or nothing. Gives the number that it found.
  virtual absl::StatusOr<int> Delete(std::span<const MatchId> ids) = 0;
  // Deletes a few of those that are past the retention and not kept, in the order in which they
  // ended. False once no more are due.
  virtual absl::StatusOr<bool> Expire(const Retention& retention, int64_t now_unix_ms) = 0;

  // ResourceExhausted if the store has less room to grow than this.
  virtual absl::Status CheckRoom(int64_t bytes) = 0;

  // Hands `write` a copy of the whole store as of one moment, which opens as a store, in parts. An
  // empty part means that the copy is still being made. Cancelled once `write` returns false.
  virtual absl::Status Backup(const std::function<bool(std::string_view part)>& write) = 0;

  // By name.
  virtual absl::StatusOr<std::vector<PlayerRecord>> Players() = 0;
  // Replaces the one of that name, if there is one. AlreadyExists if both have a token.
  virtual absl::Status SavePlayer(const PlayerRecord& player) = 0;

  // These last as long as the store.
  virtual WorldStore& worlds() = 0;
  virtual GameStore& games() = 0;
  virtual TournamentStore& tournaments() = 0;

  // 32 random bytes, made with the store.
  virtual const std::string& secret() const = 0;
};

}  // namespace odeon
