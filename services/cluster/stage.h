#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <set>

#include "odeon/services/cluster/hall.h"
#include "odeon/services/cluster/leg.h"
#include "odeon/storage/postgres/shards.h"

namespace odeon::cluster {

// Serves the visits to one shard, for as long as this node has its lease. Safe on any thread.
class Stage : public std::enable_shared_from_this<Stage> {
 public:
  // What all stages of a node share.
  struct Grounds {
    std::shared_ptr<postgres::Database> database;
    postgres::Shards& shards;
    Hall::Grounds hall;
  };

  // Resumes what the shard holds. It blocks.
  static absl::StatusOr<std::shared_ptr<Stage>> Open(const Grounds& grounds,
                                                     std::shared_ptr<postgres::Lease> lease);

  Stage(const Grounds& grounds, std::shared_ptr<postgres::Lease> lease);

  postgres::Lease& lease() const { return *lease_; }
  Hall& hall() { return hall_; }

  // Null once it is closed.
  std::shared_ptr<Leg> Receive(Opening opening, std::shared_ptr<Peer> peer);
  // Commits what it can, and closes its peers. It blocks, and must come before its end.
  void Close();

 private:
  class Visit;

  void Begin(const std::shared_ptr<Visit>& visit);
  void BeginForTournament(const std::shared_ptr<Visit>& visit);

  const std::shared_ptr<postgres::Lease> lease_;
  const std::unique_ptr<Store> store_;
  std::atomic<bool> closed_ = false;
  Hall hall_;
  hosting::TaskPool tournament_pool_{2};
  std::mutex mutex_;
  std::set<std::shared_ptr<Peer>> streams_;
};

// For a LiveDeals. A deal counts as live while the database cannot say.
std::function<bool(uint64_t)> DealsOf(postgres::Shards& shards);

}  // namespace odeon::cluster
