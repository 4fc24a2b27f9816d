#pragma once

#include <atomic>
#include <cstdint>
#include <functional>

#include "odeon/services/runner/limits.h"
#include "odeon/services/runner/task_pool.h"
#include "odeon/services/runner/thought.h"

namespace odeon::hosting {

// Gets back some thoughts, with or without outcomes. It is called on any thread.
using ThoughtsDone = std::function<void(Thoughts)>;

// Runs the server's bots on threads of its own, which yield to those that play. Bots that search
// have threads apart, so that no other waits for them. An account keeps to its share of each kind.
// Safe on any thread.
class BotPool {
 public:
  // `threads` is the number of each kind.
  BotPool(int threads, const Limits& limits);
  ~BotPool() { Stop(); }

  void Post(Thoughts thoughts, const ThoughtsDone& done);
  // Cancels all, and waits for those that are running.
  void Stop();

 private:
  // Threads that an account has to share with others.
  struct Lanes {
    TaskPool pool;
    std::atomic<uint32_t> next = 0;
  };

  // They are of one account.
  void PostTo(Lanes& lanes, Thoughts thoughts, const ThoughtsDone& done);

  const int64_t threads_;
  const int64_t share_;
  std::atomic<bool> stopping_ = false;
  Lanes quick_;
  Lanes searching_;
};

}  // namespace odeon::hosting
