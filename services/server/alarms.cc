#include "odeon/services/server/alarms.h"

#include <utility>

namespace odeon::hosting {

void Alarms::Set(Instant at, Task task) {
  const std::scoped_lock lock(mutex_);
  const auto added = tasks_.emplace(at, std::move(task));
  if (added == tasks_.begin()) changed_.notify_one();
}

void Alarms::Run(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [&] { return !tasks_.empty(); }) && !stop.stop_requested()) {
    const Instant next = tasks_.begin()->first;
    if (next > SteadyNow()) {
      changed_.wait_until(lock, stop, next, [&] { return tasks_.begin()->first < next; });
      continue;
    }
    Task task = std::move(tasks_.extract(tasks_.begin()).mapped());
    lock.unlock();
    task();
    lock.lock();
  }
}

}  // namespace odeon::hosting
