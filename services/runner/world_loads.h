#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/functional/any_invocable.h>

#include <atomic>
#include <memory>
#include <mutex>
#include <string>

#include "odeon/services/runner/task_pool.h"
#include "odeon/worlds/world.h"

namespace odeon::hosting {

// The making of the world that one match waits for.
struct WorldLoad {
  // The same for matches that wait for the same stored level. Empty for a world of the match's own.
  std::string key;
  std::string account;
  absl::AnyInvocable<void(const Cancelled&)> run;
};

// Kept by a match for as long as it waits.
using LoadTicket = std::shared_ptr<const void>;

// Makes worlds on threads of its own, which yield to those that play. Safe on any thread.
//
// Loads of one key run one after another, so they hold one thread, and all but the first find the
// level in memory. That first is cancelled only when none of them has its ticket any more.
class WorldLoads {
 public:
  ~WorldLoads() { Stop(); }

  // A load whose ticket is dropped before its turn is not run.
  LoadTicket Post(WorldLoad load);
  // Cancels all, and waits for those that are running.
  void Stop();

 private:
  static constexpr int kThreads = 4;

  LoadTicket InterestIn(const std::string& key);

  std::mutex mutex_;
  absl::flat_hash_map<std::string, std::weak_ptr<const void>> interests_;
  size_t sweep_at_ = 0;
  std::atomic<bool> stopping_ = false;
  TaskPool pool_{kThreads, TaskPool::Priority::kLow};
};

}  // namespace odeon::hosting
