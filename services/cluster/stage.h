#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <set>

#include "odeon/services/cluster/leg.h"
#include "odeon/services/tournaments/registry.h"
#include "odeon/storage/postgres/shards.h"

namespace odeon::cluster {

// The matches and tournaments of one shard, for as long as this node has its lease. It is what a
// server on SQLite has one of. Safe on any thread.
class Stage : public std::enable_shared_from_this<Stage> {
 public:
  // What all stages of a node share.
  struct Grounds {
    std::shared_ptr<postgres::Database> database;
    postgres::Shards& shards;
    hosting::GameCache& games;
    hosting::Metrics& metrics;
    hosting::Budget& budget;
    const hosting::Players& players;
    const hosting::Limits& limits;
    std::function<void()> on_health;
  };

  // Resumes what the shard holds. It blocks.
  static absl::StatusOr<std::shared_ptr<Stage>> Open(const Grounds& grounds,
                                                     std::shared_ptr<postgres::Lease> lease);

  Stage(const Grounds& grounds, std::shared_ptr<postgres::Lease> lease);

  postgres::Lease& lease() const { return *lease_; }
  hosting::Runner& runner() const { return *runner_; }
  int Conducted() { return tournaments_.Conducted(); }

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
  hosting::LiveDeals deals_;
  hosting::TaskPool runner_pool_{2};
  hosting::TaskPool tournament_pool_{2};
  tournaments::Registry tournaments_;
  std::unique_ptr<hosting::Runner> runner_;
  std::mutex mutex_;
  std::set<std::shared_ptr<Peer>> streams_;
};

// For a LiveDeals. A deal counts as live while the database cannot say.
std::function<bool(uint64_t)> DealsOf(postgres::Shards& shards);

}  // namespace odeon::cluster
