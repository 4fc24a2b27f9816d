#pragma once

#include <absl/status/statusor.h>

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <thread>
#include <utility>
#include <vector>

#include "odeon/services/runner/committer.h"
#include "odeon/services/runner/game_cache.h"
#include "odeon/services/runner/host.h"
#include "odeon/services/runner/mailbox.h"
#include "odeon/services/runner/task_pool.h"
#include "odeon/services/runner/tidings.h"
#include "odeon/services/runner/worker.h"

namespace odeon::hosting {

// One match that a tournament wants played.
struct Booking {
  // No fork. Its count, seed and id are not used. Whoever books sees to it that its players exist.
  v1::CreateMatchesRequest request;
  log::v1::Engagement engagement;
  Seed seed;
  bool shares_deal = false;  // Other matches may have the same seed.
};

// Hosts matches on a few threads of its own. Its calls block only where they say so.
class Runner final : public Host {
 public:
  struct Parts {
    Store& store;
    GameCache& games;
    Metrics& metrics;
    TaskPool& pool;
    Budget& budget;
    LiveDeals& deals;
    Limits limits;
    int workers = 1;
    std::function<void()> on_health;  // Called, on another thread, when health() has changed.
    Tidings tidings;
    std::optional<uint8_t> only_shard;  // As in Surroundings.
  };

  // Resumes the store's live matches.
  static absl::StatusOr<std::unique_ptr<Runner>> Start(const Parts& parts);
  // Stop() and then the pool must have stopped.
  ~Runner() override { Stop(); }

  Moment Now() override { return {SteadyNow(), time_.Now()}; }
  const SeatTokens& tokens() const override { return tokens_; }
  absl::Status health() const override;

  void Create(Caller caller, const v1::CreateMatchesRequest& request,
              v1::CreateMatchesResponse& response, Reply reply) override;
  void Abort(Caller caller, const MatchId& id, const v1::AbortMatchRequest& request,
             Reply reply) override;
  void Get(Caller caller, const MatchId& id, v1::Match& match, Reply reply) override;
  void List(const MatchId& after, int limit, std::map<MatchId, v1::Match>& matches,
            Reply reply) override;
  void Play(const std::shared_ptr<const Frame>& frame) override;
  void Leave(const std::shared_ptr<Peer>& peer) override { Dismiss(peer, /*excused=*/false); }
  void Watch(const MatchId& id, int who, bool compact, std::shared_ptr<Peer> peer) override;
  void Unwatch(const MatchId& id, std::shared_ptr<Peer> peer) override;

  // As Leave. Excused seats are waited for as after a restart.
  void Dismiss(const std::shared_ptr<Peer>& peer, bool excused);
  // Commits nothing, so that clocks stop if the store has gone away.
  void TouchStore();

  // What Create would refuse of the admin, however much room there is. It may block.
  absl::Status Check(const v1::CreateMatchesRequest& request) const;
  // Creates a match for each, as the admin's and kept. Each fails by itself, with ResourceExhausted
  // where memory or disk is short. It may block. `done` gets them in order, on another thread and
  // before any of their results is told, unless the runner stops first.
  void Book(std::vector<Booking> bookings,
            std::function<void(std::vector<absl::StatusOr<MatchId>>)> done);
  // Gives `done` the live matches that have an engagement, on another thread. One that was booked
  // before this call and is not among them has its result in the store, or its game is unknown.
  void Engaged(std::function<void(std::vector<std::pair<MatchId, log::v1::Engagement>>)> done);

  // Commits and tells what it has been given, and drops what it is given later.
  void Stop();

 private:
  explicit Runner(const Parts& parts);

  void Work(size_t index);
  void Post(size_t index, WorkerTask task);
  // Tells a match that has ended from one that does not exist.
  void ExplainAbsence(const MatchId& id, Reply reply);
  absl::StatusOr<Order> Prepare(const Caller& caller,
                                const v1::CreateMatchesRequest& request) const;
  void Place(const Caller& caller, const v1::CreateMatchesRequest& request,
             v1::CreateMatchesResponse& response, Reply reply);
  void ListFrom(size_t index, const MatchId& after, int limit,
                std::map<MatchId, v1::Match>& matches, Reply reply);
  void EngagedFrom(size_t index, Engagements found, std::function<void(Engagements)> done);

  const Parts parts_;
  const SeatTokens tokens_;
  MatchTime time_;  // Its threads are the committer and then the workers.
  std::atomic<uint32_t> next_worker_ = 0;
  Committer committer_;
  std::vector<std::unique_ptr<Worker>> workers_;
  std::vector<Mailbox<WorkerTask>> mailboxes_;
  WorldLoads loads_;
  BotPool bots_;
  std::vector<std::jthread> threads_;
};

}  // namespace odeon::hosting
