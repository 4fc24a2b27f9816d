#pragma once

#include <absl/container/btree_map.h>
#include <absl/container/flat_hash_map.h>
#include <absl/status/statusor.h>

#include <atomic>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "odeon/services/runner/hosted_match.h"
#include "odeon/services/runner/recent_requests.h"
#include "odeon/services/runner/seat_tokens.h"

namespace odeon::hosting {

class Worker;
using WorkerTask = absl::AnyInvocable<void(Worker&)>;

// All that a worker needs from outside itself. What is referred to is safe on any thread.
struct Surroundings {
  uint32_t workers = 1;
  const Limits& limits;
  Metrics& metrics;
  Store& store;
  const SeatTokens& tokens;
  std::atomic<int64_t>& live_matches;
  // Runs a task where it may block.
  std::function<void(Task)> background;
  // Gives a task to the worker that has a shard.
  std::function<void(uint8_t shard, WorkerTask)> post;
};

// What a request for matches comes to.
struct Order {
  std::shared_ptr<const Fixture> fixture;
  std::vector<Seed> seeds;  // One for each match.
  std::optional<RequestKey> request;
  int64_t unix_ms = 0;
  uint64_t noise = 0;  // Random, for the ids.
};

// A live match as the store had it.
struct RecoveredMatch {
  MatchId id;
  std::shared_ptr<const Fixture> fixture;
  Match match;
  uint64_t tail_offset = 0;
  std::string tail;
};

// Runs the matches of the shards that are its index modulo the number of workers. It has no thread
// and does no input or output: all that its calls do is gathered in a batch.
class Worker {
 public:
  Worker(uint32_t index, Surroundings surroundings);

  // The id of the first match. The others follow it.
  absl::StatusOr<MatchId> Create(const Order& order);
  void Resume(RecoveredMatch recovered);
  void Resume(const RecentRequests::Request& request) { requests_.Add(request); }
  // Ends a match that cannot be resumed.
  void Bury(EndedMatch match) { JournalOf(match.record.id.shard()).Bury(std::move(match)); }

  // Carries out those of the frame's commands that are for this worker.
  void Play(std::shared_ptr<const Frame> frame);
  void Leave(const Peer& peer);

  // False if no such match is live.
  bool Watch(const MatchId& id, std::shared_ptr<Peer> peer, bool compact);
  void Unwatch(const MatchId& id, const Peer& peer);
  bool Describe(const MatchId& id, v1::Match& match) const;
  // Adds the first `limit` live matches after an id.
  void List(const MatchId& after, int limit, std::map<MatchId, v1::Match>& matches) const;

  // Runs a task once all that has been done so far is committed.
  void Afterwards(Task task) { desk_.batch.afterwards.push_back(std::move(task)); }
  Batch Flush();

  // Which worker a command is for. Any of them can refuse a token.
  static uint32_t IndexFor(const v1::Command& command, uint32_t workers);
  static uint32_t IndexFor(const RequestKey& key, uint32_t workers) { return key[0] % workers; }

 private:
  HostedMatch* Find(const MatchId& id) const;
  Journal& JournalOf(uint8_t shard);
  HostedMatch& Add(const MatchId& id, std::shared_ptr<const Fixture> fixture, Match match);

  void Take(Session& session, const v1::Command& command,
            const std::shared_ptr<const Frame>& frame);
  void Obey(Session& session, const v1::Command& command, Instant arrival);
  void AnswerForPastSeat(Session& session, const v1::Command& command);

  // Runs `work`, in which the rules may throw, and then sees to what the match needs next.
  template <class Work>
  void Run(HostedMatch& match, Work work);
  void MakeWorld(const HostedMatch& match, WorldRequest request);

  uint32_t index_;
  Surroundings around_;
  Desk desk_;
  std::map<uint8_t, Journal> journals_;
  absl::btree_map<MatchId, std::unique_ptr<HostedMatch>> matches_;
  absl::flat_hash_map<const Peer*, std::unique_ptr<Session>> sessions_;
  RecentRequests requests_;
  std::vector<MatchId> annotated_;
};

}  // namespace odeon::hosting
