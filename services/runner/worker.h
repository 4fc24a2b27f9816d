#pragma once

#include <absl/container/btree_map.h>
#include <absl/container/btree_set.h>
#include <absl/container/flat_hash_map.h>
#include <absl/functional/function_ref.h>
#include <absl/status/statusor.h>

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "odeon/services/runner/bot_pool.h"
#include "odeon/services/runner/hosted_match.h"
#include "odeon/services/runner/order.h"
#include "odeon/services/runner/recent_requests.h"
#include "odeon/services/runner/roster.h"
#include "odeon/services/runner/seat_tokens.h"

namespace odeon::hosting {

class Worker;
using WorkerTask = absl::AnyInvocable<void(Worker&)>;
using Engagements = std::vector<std::pair<MatchId, log::v1::Engagement>>;

// All that a worker needs from outside itself. What is referred to is safe on any thread.
struct Surroundings {
  uint32_t workers = 1;
  const Limits& limits;
  Metrics& metrics;
  Store& store;
  const SeatTokens& tokens;
  Budget& budget;
  LiveDeals& deals;
  // Runs a task where it may block, in an account's turn.
  std::function<void(Task, const std::string& account)> background;
  // Gives a task to the worker that has a shard.
  std::function<void(uint8_t shard, WorkerTask)> post;
  // As WorldLoads::Post.
  std::function<LoadTicket(WorldLoad)> load;
  // As BotPool::Post.
  std::function<void(Thoughts, const ThoughtsDone&)> think;
  // A match that is behind with its ticks begins no more in a round once it has had this long, on
  // the monotonic clock. So one whose steps outlast its ticks slows down by itself.
  Micros catch_up{1'000};
  Tidings tidings;
  // For the one worker of a leased shard. Its handles have that as their last byte.
  std::optional<uint8_t> only_shard;
};

// A live match as the store had it.
struct RecoveredMatch {
  MatchId id;
  std::shared_ptr<const Fixture> fixture;
  uint64_t deal = 0;
  Commitment commitment;
  Match match;
  uint64_t tail_offset = 0;
  std::string tail;
  Seed bot_seed{};
  std::optional<Adjudicator> adjudicator;
};

// Runs the matches of the shards that are its index modulo the number of workers. It has no thread
// and does no input or output: all that its calls do is gathered in a batch.
class Worker {
 public:
  Worker(uint32_t index, Surroundings surroundings);

  // On the match time. It holds for the calls that follow.
  void SetTime(Instant now) { desk_.now = now; }
  // Runs and removes some of the tasks, which hold all that had arrived by `now`. Call it until
  // none is left. It then deals with what has run out, unless it is the `last` round.
  Batch Round(Instant now, std::deque<WorkerTask>& tasks, bool last = false);
  // When something may next run out, or Instant::max().
  Instant NextExpiry() const;

  // The id of the first match. The others follow it.
  absl::StatusOr<MatchId> Create(const Order& order);
  void Resume(RecoveredMatch recovered);
  void Resume(const RecentRequests::Request& request) { requests_.Add(request); }
  // Ends a match that cannot be resumed. `start` is empty if that cannot be read either.
  void Bury(EndedMatch match, const log::v1::Start& start, const v1::Result& result);

  // Carries out those of the frame's commands that are for this worker.
  void Play(std::shared_ptr<const Frame> frame);
  void Leave(const Peer& peer, bool excused = false);
  // Makes the batch wait for the store, though it may have nothing to write.
  void TouchStore() { desk_.batch.writes.emplace_back(); }
  int64_t live_matches() const { return std::ssize(matches_); }

  // These three give NotFound if no such match is live.
  absl::Status Abort(const MatchId& id, const Caller& caller, const v1::AbortMatchRequest& request);
  // `who` is a seat, Viewer::kPublic or Viewer::kReferee.
  absl::Status Watch(const MatchId& id, std::shared_ptr<Peer> peer, int who, bool compact);
  absl::Status Describe(const MatchId& id, v1::Match& match) const;
  void Unwatch(const MatchId& id, const Peer& peer);
  // Adds the first `limit` live matches after an id.
  void List(const MatchId& after, int limit, std::map<MatchId, v1::Match>& matches) const;
  void AddEngaged(Engagements& matches) const;

  // These run a task once all that has been done so far is committed: before the notices of its
  // batch go out, or after them.
  void Beforehand(Task task) { desk_.batch.beforehand.push_back(std::move(task)); }
  void Afterwards(Task task) { desk_.batch.afterwards.push_back(std::move(task)); }

  // Which worker a command is for. Any of them can refuse a token.
  static constexpr uint32_t kEveryWorker = ~uint32_t{0};
  static uint32_t IndexFor(const v1::Command& command, uint32_t workers);
  static uint32_t IndexFor(const RequestKey& key, uint32_t workers) { return key[0] % workers; }

 private:
  void Expire();
  void CatchUp(const MatchId& id);
  Batch Flush();

  HostedMatch* Find(const MatchId& id) const;
  Journal& JournalOf(uint8_t shard);
  HostedMatch& Add(const MatchId& id, std::shared_ptr<const Fixture> fixture, uint64_t deal,
                   const Seed& bot_seed, Match match);

  void Take(Session& session, const v1::Command& command,
            const std::shared_ptr<const Frame>& frame);
  void TakePlayersSeats(Session& session, const v1::Command& command, bool echo);
  void TellPresence(const std::string& player, bool present);
  void Obey(Session& session, const v1::Command& command, Moment arrival);
  void AnswerForPastSeat(Session& session, const v1::Command& command);

  // Runs `work`, in which the rules may throw, and then sees to what the match needs next.
  void Run(HostedMatch& match, absl::FunctionRef<void()> work);
  void Schedule(HostedMatch& match);
  void Remove(HostedMatch& match);
  void MakeWorld(HostedMatch& match, WorldRequest request);
  void SendThoughts();
  void Hear(const Thoughts& thoughts);

  uint32_t index_;
  Surroundings around_;
  Desk desk_;
  std::map<uint8_t, Journal> journals_;
  absl::btree_map<MatchId, std::unique_ptr<HostedMatch>> matches_;
  absl::flat_hash_map<const Peer*, std::unique_ptr<Session>> sessions_;
  Roster roster_;
  // A match has at most one. It may be early, since it stays where it is when a deadline moves on.
  absl::btree_set<std::pair<Instant, MatchId>> timers_;
  RecentRequests requests_;
  std::vector<MatchId> annotated_;
};

}  // namespace odeon::hosting
