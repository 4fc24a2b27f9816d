#include "odeon/services/runner/recovery.h"

#include <spdlog/spdlog.h>

#include <string>
#include <utility>
#include <vector>

#include "odeon/services/runner/match_record.h"
#include "odeon/services/runner/replayer.h"

namespace odeon::hosting {
namespace {

MatchRecord DamagedRecord(const MatchId& id, Replayer& replayer, const absl::Status& cause) {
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
  return RecordOf(id, summary);
}

}  // namespace

absl::Status Recover(Store& store, GameCache& games, int64_t now_unix_ms,
                     std::span<const std::unique_ptr<Worker>> workers) {
  absl::Status status =
      store.Recover([&](const MatchId& id, const std::string& log, uint64_t tail_offset) {
        Worker& worker = *workers[id.shard() % workers.size()];
        Replayer replayer(games);
        absl::Status replayed = replayer.Read(log);
        if (replayed.ok() && replayer.match() == nullptr)
          replayed = absl::DataLossError("it is empty");
        std::string tail = log.substr(std::min(tail_offset, log.size()));
        if (replayed.ok()) {
          worker.Resume(
              {id, replayer.fixture(), std::move(*replayer.match()), tail_offset, std::move(tail)});
          return;
        }
        spdlog::warn("match {} is not resumed: {}", id.text(), std::string(replayed.message()));
        if (absl::IsNotFound(replayed)) return;
        worker.Bury({DamagedRecord(id, replayer, replayed), tail_offset, std::move(tail), true});
      });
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
