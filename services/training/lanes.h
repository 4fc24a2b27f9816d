#pragma once

#include <absl/functional/any_invocable.h>

#include <atomic>
#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "odeon/services/runner/task_pool.h"
#include "odeon/services/training/harvest.h"

namespace odeon::training {

// The work of one request, as items that do not touch each other.
struct Job {
  size_t items = 0;
  // Does an item, or a part of it. False if the shift was over first, and it is then called again
  // with `resumed`. It is called on several threads at once.
  absl::AnyInvocable<bool(size_t item, bool resumed, const Shift&) const> work;
  // If set, it runs after all items unless one was refused, and may add to the end of the answer.
  absl::AnyInvocable<void(v1::Done&)> finish;
  // Its items take about as long as those of the last step did.
  bool steps = false;
};

// Threads that run jobs, and yield to those that host matches. No job holds one for longer than a
// few milliseconds and a move, and an account's jobs together take turns with other accounts'.
class Lanes {
 public:
  // What a job has come to.
  struct Outcome {
    std::vector<Harvest> harvests;  // In the order of the items.
    hosting::Micros busy{0};
  };

  // Whose work it is.
  struct Client {
    std::string account;
    std::shared_ptr<std::atomic<bool>> gone;  // Setting it cancels the client's work.
    Cancelled cancelled;                      // That, or the lanes are stopping.
    size_t lane = 0;  // Where its work begins, so that an account's small batches run side by side.
  };

  explicit Lanes(int threads)
      : threads_(threads), pool_(threads, hosting::TaskPool::Priority::kYielding) {}

  Client ClientOf(std::string account);
  void Post(const Client& client, hosting::Task task) { Post(client, 0, std::move(task)); }

  // Call it in a task that was posted. It borrows `job` until it drops `then`, which it
  // calls first unless the client is cancelled. Threads take `chunk` items at a time.
  void Run(const Client& client, const Job& job, size_t chunk,
           absl::AnyInvocable<void(Outcome)> then);

  // Cancels all work, and waits for it.
  void Stop();

 private:
  struct Progress;

  void Post(const Client& client, size_t lane, hosting::Task task);
  void Work(const std::shared_ptr<Progress>& progress, size_t lane);

  const size_t threads_;
  std::atomic<size_t> next_lane_ = 0;
  std::atomic<bool> stopping_ = false;
  hosting::TaskPool pool_;
};

}  // namespace odeon::training
