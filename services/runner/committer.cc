#include "odeon/services/runner/committer.h"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <utility>

#include "odeon/services/runner/limits.h"

namespace odeon::hosting {
namespace {

constexpr int64_t kMaxQueuedBytes = 16 * kMiB;
constexpr std::chrono::milliseconds kRetryDelay(200);
// About what it costs to wake a thread and to go to sleep.
constexpr Micros kQuickCommit{100};

}  // namespace

Committer::Committer(Store& store, Metrics& metrics, MatchTime& time,
                     std::function<void()> on_health)
    : store_(store),
      metrics_(metrics),
      time_(time),
      on_health_(std::move(on_health)),
      thread_([this] { Run(); }) {}

void Committer::Submit(Batch batch, bool idle) {
  std::unique_lock lock(mutex_);
  if (idle && turn_ == Turn::kNobody && queue_.empty() && quick_) {
    turn_ = Turn::kSubmitter;
    lock.unlock();
    const bool committed = CommitInPlace(batch);
    lock.lock();
    turn_ = Turn::kNobody;
    if (!committed) failed_in_place_.push_back(std::move(batch));
    if (!HasWork()) return;
  } else {
    has_room_.wait(lock, [&] { return queued_bytes_ < kMaxQueuedBytes; });
    queued_bytes_ += batch.stored_bytes() + batch.sent_bytes();
    queue_.push_back(std::move(batch));
  }
  lock.unlock();
  wakes_committer_.notify_one();
}

bool Committer::CommitInPlace(Batch& batch) {
  if (!TryCommit({&batch, 1}).ok()) return false;
  std::move(batch).Release({SteadyNow(), time_.Now()});
  return true;
}

void Committer::StopRetrying() {
  const std::scoped_lock lock(mutex_);
  retries_ = false;
  wakes_committer_.notify_one();
}

void Committer::Stop() {
  {
    const std::scoped_lock lock(mutex_);
    retries_ = false;
    stopping_ = true;
  }
  wakes_committer_.notify_one();
  if (thread_.joinable()) thread_.join();
}

void Committer::Run() {
  bool whole = true;
  for (std::vector<Batch> batches; Take(batches); batches.clear()) {
    time_.ExpectWithin(0, Micros(0));
    // Nothing may be stored after a gap.
    whole = whole && Commit(batches);
    if (!whole) continue;
    for (Batch& batch : batches) std::move(batch).Release({SteadyNow(), time_.Now()});
    time_.Excuse(0);
  }
}

bool Committer::Take(std::vector<Batch>& batches) {
  std::unique_lock lock(mutex_);
  if (turn_ == Turn::kOwnThread) turn_ = Turn::kNobody;
  wakes_committer_.wait(lock, [&] { return turn_ == Turn::kNobody && (stopping_ || HasWork()); });
  turn_ = Turn::kOwnThread;
  if (!failed_in_place_.empty()) {
    batches.swap(failed_in_place_);
    return true;
  }
  batches.swap(queue_);
  queued_bytes_ = 0;
  has_room_.notify_all();
  return !batches.empty();
}

bool Committer::Commit(std::span<const Batch> batches) {
  while (true) {
    const absl::Status status = TryCommit(batches);
    if (status.ok() || absl::IsAborted(status)) return status.ok();
    std::unique_lock lock(mutex_);
    if (wakes_committer_.wait_for(lock, kRetryDelay, [&] { return !retries_; })) return false;
  }
}

absl::Status Committer::TryCommit(std::span<const Batch> batches) {
  std::vector<const Writes*> writes;
  int64_t bytes = 0;
  for (const Batch& batch : batches) {
    for (const Writes& each : batch.writes) writes.push_back(&each);
    bytes += batch.stored_bytes();
  }
  if (writes.empty()) return absl::OkStatus();
  const Instant start = SteadyNow();
  absl::Status status = store_.Commit(writes);
  const Micros duration = SteadyNow() - start;
  quick_ = status.ok() && duration < kQuickCommit;
  if (!absl::IsAborted(status)) Report(status);
  if (status.ok() && !std::ranges::all_of(writes, &Writes::empty)) {
    metrics_.CountCommit(duration, bytes);
  }
  return status;
}

void Committer::Report(const absl::Status& status) {
  if (!status.ok()) metrics_.CountFailedCommit();
  if (failing_.exchange(!status.ok()) != status.ok()) return;
  if (status.ok()) {
    spdlog::info("the store works again");
  } else {
    spdlog::error("matches wait for the store: {}", std::string(status.message()));
  }
  if (on_health_) on_health_();
}

}  // namespace odeon::hosting
