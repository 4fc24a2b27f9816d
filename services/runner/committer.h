#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>
#include <span>
#include <thread>
#include <vector>

#include "odeon/services/runner/batch.h"
#include "odeon/services/runner/match_time.h"
#include "odeon/services/runner/metrics.h"
#include "odeon/storage/store.h"

namespace odeon::hosting {

// The store's one writer. It commits whatever was submitted during its last commit, and only then
// releases those batches, in order. A commit that fails is tried until it succeeds, unless
// it is Aborted, which means that the store will take no more.
class Committer {
 public:
  // It is the match time's thread 0. `on_health` is called, by whoever commits, when failing() has
  // changed.
  Committer(Store& store, Metrics& metrics, MatchTime& time, std::function<void()> on_health);
  ~Committer() { Stop(); }

  // Waits while the queue is full. A caller that is `idle` may commit and release the batch itself,
  // where that is quicker than waking another thread.
  void Submit(Batch batch, bool idle);

  // The latest attempt at a commit failed.
  bool failing() const { return failing_; }

  // From now on a commit that fails is given up, with all that follows it.
  void StopRetrying();
  // Commits what has been submitted. Nothing may be submitted later.
  void Stop();

 private:
  // Who is committing or releasing.
  enum class Turn : uint8_t { kNobody, kOwnThread, kSubmitter };

  void Run();
  bool HasWork() const { return !failed_in_place_.empty() || !queue_.empty(); }
  bool Take(std::vector<Batch>& batches);

  // False, with the batch as it was, if one attempt fails.
  bool CommitInPlace(Batch& batch);
  bool Commit(std::span<const Batch> batches);
  absl::Status TryCommit(std::span<const Batch> batches);
  void Report(const absl::Status& status);

  Store& store_;
  Metrics& metrics_;
  MatchTime& time_;
  std::function<void()> on_health_;
  std::atomic<bool> failing_ = false;
  std::mutex mutex_;
  std::condition_variable wakes_committer_;
  std::condition_variable has_room_;
  // At most one. It is tried again alone, since it may have been stored after all.
  std::vector<Batch> failed_in_place_;
  std::vector<Batch> queue_;
  int64_t queued_bytes_ = 0;
  Turn turn_ = Turn::kNobody;
  bool quick_ = false;  // The latest commit went well, and quickly. Whoever has the turn writes it.
  bool retries_ = true;
  bool stopping_ = false;
  std::jthread thread_;
};

}  // namespace odeon::hosting
