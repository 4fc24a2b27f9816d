#pragma once

#include <thread>
#include <vector>

#include "odeon/services/runner/batch.h"
#include "odeon/services/runner/mailbox.h"

namespace odeon::hosting {

// Threads for work that may block or take long: reading the store, building games, making worlds.
class TaskPool {
 public:
  explicit TaskPool(int threads) {
    for (int i = 0; i < threads; ++i) {
      threads_.emplace_back([this] {
        while (std::optional<Task> task = tasks_.Take()) (*task)();
      });
    }
  }
  ~TaskPool() { Stop(); }

  void Post(Task task) { tasks_.Put(std::move(task)); }

  // Runs what has been posted, and drops what is posted later.
  void Stop() {
    tasks_.Close();
    threads_.clear();
  }

 private:
  Mailbox<Task> tasks_;
  std::vector<std::jthread> threads_;
};

}  // namespace odeon::hosting
