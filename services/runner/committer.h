#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <thread>
#include <vector>

#include "odeon/services/runner/batch.h"
#include "odeon/services/runner/match_time.h"
#include "odeon/services/runner/metrics.h"
#include "odeon/storage/store.h"

namespace odeon::hosting {

// The store's one writer. It commits whatever was submitted during its last commit, and only then
// releases those batches, in order. A commit that fails is tried until it succeeds.
class Committer {
 public:
  // It is the match time's thread 0.
  Committer(Store& store, Metrics& metrics, MatchTime& time);
  ~Committer() { Stop(); }

  // Waits while the queue is full.
  void Submit(Batch batch);

  // From now on a commit that fails is given up, with all that follows it.
  void StopRetrying();
  // Commits what has been submitted. Nothing may be submitted later.
  void Stop();

 private:
  void Run();
  bool Take(std::vector<Batch>& batches);
  bool Commit(const std::vector<Batch>& batches);

  Store& store_;
  Metrics& metrics_;
  MatchTime& time_;
  std::mutex mutex_;
  std::condition_variable wakes_committer_;
  std::condition_variable has_room_;
  std::vector<Batch> queue_;
  int64_t queued_bytes_ = 0;
  bool retries_ = true;
  bool stopping_ = false;
  std::jthread thread_;
};

}  // namespace odeon::hosting
