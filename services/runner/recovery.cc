#include "odeon/services/runner/recovery.h"

#include <spdlog/spdlog.h>

#include <string>
#include <utility>
#include <vector>

#include "odeon/services/runner/match_record.h"
#include "odeon/services/runner/replayer.h"

namespace odeon::hosting {
namespace {

v1::Match Damaged(Replayer& replayer, const absl::Status& cause) {
  v1::Match summary;
  const std::string reason = "its log cannot be replayed: " + std::string(cause.message());
  if (Match* match = replayer.match()) {
    replayer.fixture()->Describe(summary);
    match->Stop(reason);
    match->WriteResult(*summary.mutable_result());
  } else {
    summary.mutable_result()->set_end(v1::END_ABORTED);
    summary.mutable_result()->set_reason(reason);
  }
  return summary;
}

void Resume(const LiveLog& log, GameCache& games, Worker& worker) {
  Replayer replayer(games);
  absl::Status replayed = replayer.Read(log.bytes);
  if (replayed.ok() && log.cut) {
    replayed = absl::DataLossError("it has a gap at byte " + std::to_string(log.bytes.size()));
  }
  if (replayed.ok() && replayer.match() == nullptr) replayed = absl::DataLossError("it is empty");
  std::string tail = log.bytes.substr(log.tail_offset);
  if (replayed.ok()) {
    const auto fixture = WithBots(replayer.fixture(), games);
    if (fixture.ok()) {
      replayer.ShowNotes();
      // With the seed that they began with, bots would make the same draws again.
      const Seed bot_seed = (*fixture)->bots.empty() ? Seed{} : RandomSeed();
      worker.Resume({log.id, *fixture, replayer.deal(), Commitment::Of(replayer.start()),
                     std::move(*replayer.match()), log.tail_offset, std::move(tail), bot_seed,
                     replayer.adjudicator()});
      return;
    }
    replayed = fixture.status();
  }
  spdlog::warn("match {} is not resumed: {}", log.id.text(), std::string(replayed.message()));
  if (absl::IsNotFound(replayed) || absl::IsUnavailable(replayed)) return;
  const v1::Match summary = Damaged(replayer, replayed);
  EndedMatch damaged = EndedMatchOf(log.id, summary, replayer.deal());
  damaged.tail_offset = log.tail_offset;
  damaged.tail = std::move(tail);
  damaged.was_folded = true;
  worker.Bury(std::move(damaged), replayer.start(), summary.result());
}

}  // namespace

absl::Status Recover(Store& store, GameCache& games, int64_t now_unix_ms,
                     std::span<const std::unique_ptr<Worker>> workers) {
  absl::Status status = store.Recover(
      [&](const LiveLog& log) { Resume(log, games, *workers[log.id.shard() % workers.size()]); });
  if (!status.ok()) return status;

  const absl::StatusOr<std::vector<RequestRecord>> records = store.UnexpiredRequests(now_unix_ms);
  if (!records.ok()) return records.status();
  for (const RequestRecord& record : *records) {
    if (const std::optional<RecentRequests::Request> request =
            RecentRequests::Request::From(record)) {
      workers[Worker::IndexFor(request->key, workers.size())]->Resume(*request);
    }
  }
  return absl::OkStatus();
}

}  // namespace odeon::hosting
