#pragma once

#include <absl/status/statusor.h>

#include <atomic>
#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "odeon/services/cluster/guests.h"
#include "odeon/services/cluster/links.h"
#include "odeon/services/cluster/stage.h"
#include "odeon/services/cluster/ticker.h"

namespace odeon::cluster {

// One of the servers that share a database. It leases some shards as its homes, where its clients'
// new matches go, adopts those that other nodes have left until they are empty, and opens legs to
// any shard. Safe on any thread; calls block only where they say so.
class Node {
 public:
  struct Parts {
    Stage::Grounds grounds;
    Address address;
    std::chrono::milliseconds lease;
    int homes = 1;
    std::function<absl::Status()> read_players;
    std::function<absl::Status()> read_worlds;
    std::function<void(bool)> on_recovery;  // As one begins, and as it ends.
    std::function<void()> on_census;        // After each reading of it.
  };

  // Who held what at some time after `read_at`.
  struct Map {
    std::shared_ptr<const postgres::Census> census;  // The same object while it is the same.
    Instant read_at;
  };

  explicit Node(Parts parts) : parts_(std::move(parts)) {}
  ~Node() { Stop(); }

  // These two block. Stopping hands every shard over.
  absl::Status Start();
  void Stop();

  postgres::Shards& shards() const { return parts_.grounds.shards; }
  absl::Status health() const;
  std::vector<std::shared_ptr<Stage>> stages() const;
  // Each in turn.
  absl::StatusOr<uint8_t> Home();

  Map map() const;
  // Has the map read again soon.
  void Hurry() { surveyor_.Hurry(); }
  // The shard, or a home if it holds nothing live, since any can then answer for it. It blocks.
  absl::StatusOr<uint8_t> Locate(uint8_t shard);

  // Null while no node is known to serve the shard.
  std::shared_ptr<Leg> Open(uint8_t shard, Opening opening, std::shared_ptr<Peer> peer);
  // For an errand with one answer. `response` may be null, and else lasts until the reply.
  void Ask(uint8_t shard, Opening opening, google::protobuf::MessageLite* response, Reply reply);

  // Blocks until `attempt` has got through, for as long as a handover may take. One that `changes`
  // anything is not repeated if it may have been carried out.
  absl::Status Insist(bool changes, const std::function<absl::Status()>& attempt);

  // Has every node read the map, the players and the worlds again. It blocks.
  void Announce();

 private:
  struct Holding {
    std::shared_ptr<postgres::Lease> lease;
    std::shared_ptr<Stage> stage;  // Null while it is being opened.
    bool home = false;
  };

  std::shared_ptr<Stage> StageOf(uint8_t shard) const;
  std::shared_ptr<Leg> Receive(Opening opening, std::shared_ptr<Peer> peer);
  absl::Status Survey();
  void Renew();
  void Tend();
  int Homes() const;
  absl::StatusOr<bool> Claim(bool as_home);
  void Drop(uint8_t shard);

  const Parts parts_;
  std::optional<Links> links_;
  std::unique_ptr<Guests> guests_;
  std::string address_;
  hosting::TaskPool pool_{1};
  std::mutex survey_mutex_;
  mutable std::mutex mutex_;
  Map map_{std::make_shared<postgres::Census>(postgres::Census{{}, -1, -1})};
  std::map<uint8_t, Holding> holdings_;
  size_t next_home_ = 0;
  std::atomic<bool> away_ = false;
  std::atomic<bool> stopped_ = false;
  // Apart, so that neither a long recovery nor a long reading lets a lease run out.
  Ticker renewer_;
  Ticker surveyor_;
  Ticker tender_;
};

}  // namespace odeon::cluster
