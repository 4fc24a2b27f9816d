#include "odeon/services/replays/file_match.h"

#include <fmt/core.h>

#include <algorithm>

#include "odeon/services/replays/file_games.h"
#include "odeon/services/replays/file_worlds.h"
#include "odeon/services/replays/playback.h"
#include "odeon/services/replays/replay_file.h"
#include "odeon/services/runner/seed_proof.h"

namespace odeon::hosting {
namespace {

// The end of the year 9999, past which no time can be written.
constexpr int64_t kLastUnixMillis = 253'402'300'799'999;

absl::Status ReadLog(PartReader& parts, const FileReading& reading, FileMatch& read) {
  Replayer replayer(*read.games);
  const bool keeps = reading.keeps_log && reading.keeps_log(read.id);
  const auto keep = [&](const log::v1::Entry& entry, bool stepped) {
    if (keeps) read.log.Add(entry, *replayer.match(), stepped);
    return true;
  };
  for (;; parts.Pop()) {
    if (reading.cancelled && reading.cancelled()) return absl::CancelledError();
    const absl::StatusOr<const log::v1::Part*> part = parts.Peek();
    if (!part.ok()) return part.status();
    if (!(*part)->has_log()) break;
    read.log_bytes += std::ssize((*part)->log());
    if (read.log_bytes > reading.limits.replay_bytes) {
      return absl::ResourceExhaustedError(
          fmt::format("match {} is over the limit of {} MiB once unpacked", read.id.text(),
                      reading.limits.replay_bytes / kMiB));
    }
    if (read.verdict.ok()) read.verdict = replayer.Read((*part)->log(), keep);
  }
  if (read.verdict.ok()) read.verdict = Compare(replayer, read.match);
  read.deal = replayer.deal();
  read.proof = ProofOf(replayer.start());
  return absl::OkStatus();
}

}  // namespace

LogSource FileMatch::source() const {
  const auto read = [this](uint64_t from, const LogSource::Visitor& visit) {
    const auto offer = [&](const LogPart& part) {
      const uint64_t skipped = std::max(from, part.offset) - part.offset;
      return skipped >= part.bytes.size() || visit(std::string_view(part.bytes).substr(skipped));
    };
    if (std::ranges::all_of(log.segments(), offer)) offer(log.tail());
    return absl::OkStatus();
  };
  const auto snapshot_before = [this](uint32_t step) -> std::optional<Snapshot> {
    const auto later = std::ranges::lower_bound(log.snapshots(), step, {}, &Snapshot::step);
    if (later == log.snapshots().begin()) return std::nullopt;
    return *std::prev(later);
  };
  return {read, snapshot_before};
}

absl::Status ReadReplayFile(std::istream& file, const FileReading& reading,
                            const std::function<absl::Status(FileMatch&)>& visit) {
  PartReader parts(file, reading.limits.import_bytes);
  const auto uploads = std::make_shared<FileGames>();
  FileWorlds worlds(reading, uploads);
  const std::shared_ptr<GameCache> borrowed(std::shared_ptr<void>(), &reading.games);
  for (MatchId last;;) {
    const absl::StatusOr<const log::v1::Part*> part = parts.Peek();
    if (!part.ok() || (*part)->end()) return part.status();
    const std::optional<MatchId> id = MatchId::FromText((*part)->match().id());
    if (!id || *id <= last || id->unix_ms() > kLastUnixMillis)
      return Altered("a match has no id, or is out of order");
    FileMatch read{.id = last = *id, .match = (*part)->match()};
    parts.Pop();
    const bool in_world = !read.match.world().empty();
    absl::Status status = uploads->ReadAny(parts, read.match, reading);
    read.games = in_world || uploads->Holds(read.match) ? worlds.games() : borrowed;
    if (status.ok() && in_world) status = worlds.ReadAny(parts);
    if (status.ok()) status = ReadLog(parts, reading, read);
    if (status.ok()) status = visit(read);
    if (!status.ok()) return status;
  }
}

}  // namespace odeon::hosting
