#include "odeon/services/runner/task_pool.h"

#include <sys/resource.h>
#include <unistd.h>

#include <utility>

namespace odeon::hosting {

TaskPool::TaskPool(int threads, Priority priority) {
  for (int i = 0; i < threads; ++i) {
    threads_.emplace_back([this, priority] {
      // On Linux each thread has a niceness of its own.
      if (priority != Priority::kNormal) {
        setpriority(PRIO_PROCESS, gettid(), static_cast<int>(priority));
      }
      while (std::optional<Task> task = tasks_.Take()) (*task)();
    });
  }
}

void TaskPool::Post(Task task, const std::string& account) {
  if (account.empty()) return tasks_.Put(std::move(task));
  {
    const std::scoped_lock lock(mutex_);
    if (stopped_) return;
    const auto [line, is_new] = lines_.try_emplace(account);
    if (!is_new) return line->second.push_back(std::move(task));
  }
  TakeTurn(std::move(task), account);
}

void TaskPool::TakeTurn(Task task, const std::string& account) {
  tasks_.Put([this, account, task = std::move(task)]() mutable {
    task();
    std::unique_lock lock(mutex_);
    const auto line = lines_.find(account);
    if (line == lines_.end()) return;
    if (line->second.empty()) return lines_.erase(line);
    Task next = std::move(line->second.front());
    line->second.pop_front();
    lock.unlock();
    TakeTurn(std::move(next), account);
  });
}

void TaskPool::Stop() {
  std::unique_lock lock(mutex_);
  stopped_ = true;
  const auto dropped = std::exchange(lines_, {});
  lock.unlock();
  tasks_.Close();
  threads_.clear();
}

}  // namespace odeon::hosting
