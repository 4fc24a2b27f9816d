#include "odeon/sdk/cpp/elastic_pool.h"

#include <algorithm>
#include <system_error>

namespace odeon::sdk {

ElasticPool::ElasticPool(std::mutex& mutex, Work& work) : mutex_(mutex), work_(work) {
  const Lock lock(mutex_);
  resting_ = summons_ = 1;
  threads_.emplace_back(&ElasticPool::Serve, this);
  watchdog_ = std::thread(&ElasticPool::Watch, this);
}

ElasticPool::~ElasticPool() {
  {
    const Lock lock(mutex_);
    stopping_ = true;
  }
  summons_wake_.notify_all();
  watchdog_wake_.notify_one();
  watchdog_.join();
  for (std::thread& thread : threads_) thread.join();
}

void ElasticPool::Summon(size_t count) {
  while (!stopping_ && summons_ < count) {
    if (summons_ == resting_ && !AddThread()) return;
    ++summons_;
    summons_wake_.notify_one();
  }
}

bool ElasticPool::AddThread() {
  if (threads_.size() == kMaxThreads) return false;
  try {
    threads_.emplace_back(&ElasticPool::Serve, this);
  } catch (const std::system_error&) {
    // The system has no more to give. The work waits for the threads that there are.
    return false;
  }
  ++resting_;
  return true;
}

void ElasticPool::Serve() {
  Lock lock(mutex_);
  while (true) {
    summons_wake_.wait(lock, [this] { return stopping_ || summons_ > 0; });
    if (stopping_) return;
    --summons_;
    --resting_;
    while (!stopping_ && work_.DoSome(lock)) {
    }
    ++resting_;
  }
}

void ElasticPool::Watch() {
  Lock lock(mutex_);
  while (true) {
    watchdog_dormant_ = true;
    watchdog_wake_.wait(lock,
                        [this] { return stopping_ || running_calls_ > 0 || called_since_tick_; });
    watchdog_dormant_ = false;
    called_since_tick_ = false;
    if (watchdog_wake_.wait_for(lock, kTick, [this] { return stopping_; })) return;
    ++ticks_;
    // At most doubling: a thousand blocked calls are passed in ten ticks, and a hiccup costs one.
    Summon(std::min(work_.OnTick(), running_calls_));
  }
}

}  // namespace odeon::sdk
