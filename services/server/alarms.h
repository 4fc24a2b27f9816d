#pragma once

#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>

#include "odeon/services/runner/batch.h"

namespace odeon::hosting {

// Runs short tasks at given times, on a thread of its own. Safe on any thread.
class Alarms {
 public:
  Alarms() : thread_([this](const std::stop_token& stop) { Run(stop); }) {}

  void Set(Instant at, Task task);
  // No task runs once it has returned.
  void Stop() { thread_ = {}; }

 private:
  void Run(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::multimap<Instant, Task> tasks_;
  std::jthread thread_;
};

}  // namespace odeon::hosting
