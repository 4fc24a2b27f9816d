#pragma once

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <thread>
#include <vector>

namespace odeon::sdk {

// Threads for work that is mostly quick and sometimes blocks. One thread does it all, with no
// hand-overs, until a watchdog finds work left waiting behind a slow call and summons more.
//
// The owner's mutex guards the pool. Hold it for all but construction and destruction.
class ElasticPool {
 public:
  using Lock = std::unique_lock<std::mutex>;

  static constexpr std::chrono::milliseconds kTick{2};
  static constexpr size_t kMaxThreads = 4096;

  // Both methods are called with the mutex held.
  class Work {
   public:
    // Returns false if there is nothing for this thread to do. It then rests until it is summoned.
    virtual bool DoSome(Lock& lock) = 0;
    // Called each tick while calls run. Returns how many jobs have waited since the last tick.
    virtual size_t OnTick() = 0;

   protected:
    ~Work() = default;
  };

  ElasticPool(std::mutex& mutex, Work& work);
  // Waits until each thread has returned from DoSome.
  ~ElasticPool();

  // Runs `call`, which may block and must not throw, with the mutex released. Returns whether it
  // outlasted a whole tick.
  template <class Call>
  bool RunWatched(Lock& lock, const Call& call) {
    const uint64_t first_tick = ticks_;
    ++running_calls_;
    called_since_tick_ = true;
    if (watchdog_dormant_) watchdog_wake_.notify_one();
    lock.unlock();
    call();
    lock.lock();
    --running_calls_;
    return ticks_ - first_tick > 1;
  }

  // Sees to it that `count` more threads are on their way, as far as the limits allow.
  void Summon(size_t count);

 private:
  void Serve();
  void Watch();
  bool AddThread();

  std::mutex& mutex_;
  Work& work_;
  std::condition_variable summons_wake_;
  std::condition_variable watchdog_wake_;
  std::vector<std::thread> threads_;
  std::thread watchdog_;
  size_t resting_ = 0;  // Includes those that are summoned and have not yet woken.
  size_t summons_ = 0;
  size_t running_calls_ = 0;
  uint64_t ticks_ = 0;
  bool called_since_tick_ = false;
  bool watchdog_dormant_ = false;
  bool stopping_ = false;
};

}  // namespace odeon::sdk
