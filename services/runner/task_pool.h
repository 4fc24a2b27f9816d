#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <deque>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "odeon/services/runner/batch.h"
#include "odeon/services/runner/mailbox.h"

namespace odeon::hosting {

// Threads for work that may block or take long: reading the store, building games, making worlds.
// An account's tasks run one at a time and take turns with others', so that none can fill the pool.
class TaskPool {
 public:
  // The values are nicenesses.
  enum class Priority : uint8_t { kNormal = 0, kYielding = 10, kLow = 19 };

  explicit TaskPool(int threads, Priority priority = Priority::kNormal);
  ~TaskPool() { Stop(); }

  // Without an account, the task waits only for a thread.
  void Post(Task task, const std::string& account = "");

  // Runs the tasks whose turn has come, and drops all others, now and later.
  void Stop();

 private:
  void TakeTurn(Task task, const std::string& account);

  Mailbox<Task> tasks_;
  std::mutex mutex_;
  // For each account that has a turn, the tasks behind that one.
  absl::flat_hash_map<std::string, std::deque<Task>> lines_;
  bool stopped_ = false;
  std::vector<std::jthread> threads_;
};

}  // namespace odeon::hosting
