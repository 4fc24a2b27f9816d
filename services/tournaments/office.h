#pragma once

#include <absl/functional/function_ref.h>
#include <absl/status/status.h>

#include <atomic>
#include <memory>
#include <thread>

#include "odeon/services/tournaments/director.h"

namespace odeon::tournaments {

// The thread on which a director works, away from those that play. Safe on any thread.
class Office {
 public:
  ~Office() { Close(); }

  // Errands that were posted before it wait for this.
  absl::Status Open(const Grounds& grounds, int64_t id, bool was_running);
  // Does the errands that it has, and drops all later ones. For one thread at a time.
  void Close();

  void Post(Errand errand) { inbox_->Put(std::move(errand)); }
  // Blocks until `visit` has run, on a director that has nothing unsaved, and its acts are stored.
  absl::Status Visit(absl::FunctionRef<absl::Status(Director&)> visit);

  bool at_rest() const { return at_rest_; }

 private:
  void Run(Director& director);

  const std::shared_ptr<Inbox> inbox_ = std::make_shared<Inbox>();
  std::atomic<bool> at_rest_ = false;
  std::jthread thread_;
};

}  // namespace odeon::tournaments
