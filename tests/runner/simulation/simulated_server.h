#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <vector>

#include "odeon/services/runner/match_time.h"
#include "odeon/services/runner/worker.h"

namespace odeon::simulation {

using hosting::Instant;
using hosting::Micros;

// The test games, built once.
hosting::GameCache& Games();

// A client's end of a stream.
class Inbox final : public hosting::Peer {
 public:
  void Send(std::string notices) override;
  void Close(absl::Status /*status*/) override { closed_ = true; }
  bool closed() const override { return closed_; }
  const hosting::Caller& caller() const override { return caller_; }

  std::deque<v1::PlayResponse> frames;

 private:
  hosting::Caller caller_;
  bool closed_ = false;
};

// One life of a server: the real workers, recovery and match time, with each thread's next move
// left to the caller. Destroying it is a crash. It borrows the store and the clock.
class SimulatedServer {
 public:
  struct Options {
    uint32_t workers = 1;
    hosting::Limits limits;
    // Anything between none and all would make a run depend on the real clock.
    bool catches_up_at_once = true;
    // A planted fault, which shows that the checks can fail.
    bool tells_before_storing = false;
  };

  SimulatedServer(Store& store, const Instant& now, const Options& options);

  // These arrive now. A request needs an id, and a seed.
  void Create(const v1::CreateMatchesRequest& request,
              std::function<void(const v1::CreateMatchesResponse&)> reply);
  void Receive(const std::shared_ptr<Inbox>& peer, v1::PlayRequest frame);
  void Leave(const std::shared_ptr<Inbox>& peer);

  void RunWorker(uint32_t index);
  void RunBackground();
  // Begins a commit of what has been submitted, unless one is under way.
  void BeginCommit();
  // False, with the commit still under way, if the store fails.
  bool FinishCommit();
  // All of these, once.
  void RunAll();

  const hosting::Budget& budget() const { return budget_; }

 private:
  void Post(uint32_t index, hosting::WorkerTask task);
  int64_t UnixMillis() const;

  Store& store_;
  const Instant& now_;
  const Options options_;
  hosting::Metrics metrics_;
  hosting::Budget budget_{options_.limits};
  hosting::LiveDeals deals_;
  hosting::SeatTokens tokens_{store_.secret()};
  hosting::MatchTime time_{options_.workers + 1, [this] { return now_; }};
  std::vector<std::unique_ptr<hosting::Worker>> workers_;
  std::vector<std::deque<hosting::WorkerTask>> mailboxes_;
  std::deque<hosting::Task> background_;
  std::vector<hosting::Batch> submitted_;
  std::vector<hosting::Batch> committing_;
};

}  // namespace odeon::simulation
