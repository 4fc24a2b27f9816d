#pragma once

#include <absl/functional/any_invocable.h>

#include <memory>
#include <string>
#include <vector>

#include "odeon/services/runner/metrics.h"
#include "odeon/services/training/lanes.h"
#include "odeon/services/training/plan.h"
#include "odeon/storage/store.h"

namespace odeon::hosting {
class WorldLibrary;
}  // namespace odeon::hosting

namespace odeon::training {

class Batch;

// What a server's training works with.
struct Grounds {
  Planner planner;
  Store& store;
  hosting::WorldLibrary& worlds;
  hosting::Metrics& metrics;
  Lanes& lanes;
};

// Answers the requests of one Train stream, one at a time, on the lanes' threads. The batch is
// freed once nobody holds the trainer and its work has stopped. It borrows the grounds.
class Trainer : public std::enable_shared_from_this<Trainer> {
 public:
  // Fills in the request, on a lane. False if it is none.
  using Reader = absl::AnyInvocable<bool(v1::TrainRequest&)>;
  // Gets serialised TrainResponses. It is dropped without a call if the work is cancelled.
  using Writer = absl::AnyInvocable<void(std::vector<std::string>)>;

  Trainer(const Grounds& grounds, hosting::Caller caller);
  Trainer(const Trainer&) = delete;
  Trainer& operator=(const Trainer&) = delete;
  ~Trainer();

  void Serve(Reader read, Writer write);
  // Call it once that answer has been sent, and before the next request.
  void Sent();
  // Stops the work that is under way, and lets go of the trainer on a lane, since a large batch
  // takes a while to free. Safe on any thread.
  static void Dismiss(std::shared_ptr<Trainer> trainer);

 private:
  struct Request;

  std::vector<std::string> Open(const v1::Open& open);
  absl::StatusOr<Job> JobOf(const v1::TrainRequest& request);
  void Start(std::unique_ptr<Request> request);
  std::vector<std::string> Finish(Job& job, Lanes::Outcome outcome);
  absl::Status StoreRecordings(const std::vector<Harvest>& harvests, v1::Done& done);

  const Grounds& grounds_;
  const hosting::Caller caller_;
  const Lanes::Client client_;
  std::unique_ptr<Batch> batch_;
  size_t step_chunk_ = 1;  // The environments that are worth a thread's while.
  MatchId last_id_;
};

}  // namespace odeon::training
