#include "odeon/services/cluster/ticker.h"

#include <utility>

namespace odeon::cluster {

void Ticker::Start(std::chrono::milliseconds rest, std::function<void()> job) {
  thread_ = std::jthread([this, rest, job = std::move(job)](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      job();
      std::unique_lock lock(mutex_);
      wakes_.wait_for(lock, stop, rest, [&] { return hurried_; });
      hurried_ = false;
    }
  });
}

void Ticker::Hurry() {
  const std::scoped_lock lock(mutex_);
  hurried_ = true;
  wakes_.notify_one();
}

}  // namespace odeon::cluster
