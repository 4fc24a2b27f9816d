#include "odeon/services/replays/importing.h"

#include <fmt/core.h>
#include <google/protobuf/util/message_differencer.h>

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "odeon/services/runner/game_library.h"
#include "odeon/services/runner/match_record.h"
#include "odeon/services/worlds/library.h"

namespace odeon::hosting {
namespace {

// Live matches wait while a commit lasts.
constexpr uint64_t kCommitBytes = kMiB;
constexpr int kMatchesInCommit = 1000;

// What the store is to say of it. Retention counts from the import.
v1::Match AsImported(v1::Match match) {
  match.set_imported(true);
  match.clear_keep();
  return match;
}

absl::Status VerdictOn(const FileMatch& read) {
  if (read.verdict.ok()) return absl::OkStatus();
  return {read.verdict.code(),
          fmt::format("match {}: {}", read.id.text(), std::string(read.verdict.message()))};
}

// Whether the store has the match already. An error if it cannot have it.
absl::StatusOr<bool> IsKnown(const Import& import, const FileMatch& read) {
  if (absl::Status sound = VerdictOn(read); !sound.ok()) return sound;
  v1::Match own;
  absl::Status found = import.look_up(read.id, own);
  if (absl::IsNotFound(found)) return false;
  if (!found.ok()) return found;
  if (google::protobuf::util::MessageDifferencer::Equals(AsImported(own), AsImported(read.match)))
    return true;
  return absl::AlreadyExistsError(fmt::format("match {} is {} here", read.id.text(),
                                              own.has_result() ? "another match" : "still live"));
}

class Batcher {
 public:
  explicit Batcher(const Import& import) : import_(import) {}

  absl::Status Add(const FileMatch& read, bool is_new) {
    if (absl::Status sound = VerdictOn(read); !sound.ok()) return sound;
    *(is_new ? stored_.add_imported_ids() : stored_.add_known_ids()) = read.id.text();
    if (is_new) {
      read.log.WriteTo(read.id, writes_);
      EndedMatch& ended =
          writes_.ended.emplace_back(EndedMatchOf(read.id, AsImported(read.match), read.deal));
      SetTail(read.log.tail().offset, read.log.tail().bytes, ended);
      bytes_ += read.log.size();
    }
    const bool full = bytes_ >= kCommitBytes ||
                      stored_.known_ids_size() + stored_.imported_ids_size() >= kMatchesInCommit;
    return full ? Commit() : absl::OkStatus();
  }

  absl::Status Commit() {
    const Writes writes = std::exchange(writes_, {});
    absl::Status status = import_.store.Commit(std::array{&writes});
    if (status.ok()) import_.report(std::exchange(stored_, {}));
    bytes_ = 0;
    return status;
  }

 private:
  const Import& import_;
  Writes writes_;
  uint64_t bytes_ = 0;
  v1::ImportReplaysResponse stored_;
};

}  // namespace

absl::Status Import::Run(std::istream& file) const {
  const std::shared_ptr<const void> lease = worlds.Lease();
  int64_t new_bytes = 0;
  const auto count = [&](const FileWorld& world) {
    if (!worlds.Find(OutlineOf(world.levels).digest).ok()) new_bytes += world.packed_bytes;
    return absl::OkStatus();
  };
  const auto take_game = [&](bool validate_only) {
    return [this, validate_only](const GameDefinition& game) {
      return uploads.Keep({.role = Caller::Role::kAdmin}, game,
                          {.validate_only = validate_only, .keep_latest = true});
    };
  };
  const FileReading checking{games,     limits, nullptr,
                             cancelled, count,  take_game(/*validate_only=*/true)};
  std::vector<MatchId> known_ids;  // They rise, as a file's do.
  absl::Status status = ReadReplayFile(file, checking, [&](FileMatch& read) {
    const absl::StatusOr<bool> known = IsKnown(*this, read);
    if (!known.ok()) return known.status();
    if (*known) {
      known_ids.push_back(read.id);
    } else {
      new_bytes += read.log_bytes;
    }
    return absl::OkStatus();
  });
  // Records, indexes and snapshots take about twice what the logs do.
  if (status.ok() && new_bytes > 0) status = store.CheckRoom(limits.reserve_bytes + 3 * new_bytes);
  if (!status.ok()) return status;

  file.clear();
  file.seekg(0);
  Batcher batcher(*this);
  const auto keep = [&](const FileWorld& world) {
    const WorldLibrary::Addition addition{
        .stem = StemOf(world.name), .relists = false, .cancelled = cancelled};
    return worlds.Add(world.levels, addition).status();
  };
  const auto is_new = [&](const MatchId& id) { return !std::ranges::binary_search(known_ids, id); };
  const FileReading storing{games,     limits, is_new,
                            cancelled, keep,   take_game(/*validate_only=*/false)};
  status = ReadReplayFile(file, storing,
                          [&](FileMatch& read) { return batcher.Add(read, is_new(read.id)); });
  return status.ok() ? batcher.Commit() : status;
}

}  // namespace odeon::hosting
