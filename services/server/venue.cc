#include "odeon/services/server/venue.h"

#include <algorithm>
#include <utility>

#include "odeon/services/cluster/match_router.h"
#include "odeon/services/cluster/tournament_router.h"

namespace odeon::hosting {
namespace {

// So the 256 shards do for at least 32 nodes.
constexpr int kMostHomes = 8;

class LoneVenue final : public Venue {
 public:
  explicit LoneVenue(Parts parts) : parts_(std::move(parts)) {}

  LiveDeals& deals() override { return deals_; }

  absl::Status Start() override {
    if (absl::Status status = parts_.players.Load(); !status.ok()) return status;
    parts_.world_cache.SetLenient(true);
    absl::StatusOr<std::unique_ptr<Runner>> runner =
        Runner::Start({parts_.store, parts_.games, parts_.metrics, pool_, parts_.budget, deals_,
                       parts_.limits, parts_.workers, parts_.on_health, tournaments_.Tidings()});
    if (!runner.ok()) return runner.status();
    runner_ = *std::move(runner);
    parts_.world_cache.SetLenient(false);
    return tournaments_.Start({parts_.store, parts_.games, *runner_, parts_.players,
                               tournaments_.presence(), parts_.budget, deals_, parts_.limits});
  }

  Host& host() override { return *runner_; }
  tournaments::Organiser& organiser() override { return tournaments_; }
  Runner* only_runner() override { return runner_.get(); }

  void Stop() override {
    tournaments_.Stop();
    if (runner_) runner_->Stop();
    pool_.Stop();
  }

 private:
  const Parts parts_;
  LiveDeals deals_;
  TaskPool pool_{2};
  tournaments::Registry tournaments_;
  std::unique_ptr<Runner> runner_;
};

class SharedVenue final : public Venue {
 public:
  SharedVenue(const Parts& parts, const std::shared_ptr<postgres::Database>& database,
              const NodeOptions& options)
      : shards_(*database, options.lease),
        node_({.grounds = {database, shards_, parts.games, parts.metrics, parts.budget,
                           parts.players, parts.limits, parts.on_health},
               .address = Address::Parse(options.address).value_or(Address()),
               .lease = options.lease,
               .homes = std::min(parts.workers, kMostHomes),
               .read_players = std::bind_front(&Players::Load, &parts.players),
               .read_worlds = std::bind_front(&WorldLibrary::Refresh, &parts.worlds),
               .on_recovery = std::bind_front(&WorldCache::SetLenient, &parts.world_cache),
               .on_census = [this] { router_.FollowMap(); }}),
        router_(node_, database->secret()) {
    database->OnChange([this] { node_.Announce(); });
  }

  LiveDeals& deals() override { return deals_; }
  absl::Status Start() override { return node_.Start(); }
  Host& host() override { return router_; }
  tournaments::Organiser& organiser() override { return *organiser_; }
  int shards() const override { return static_cast<int>(node_.stages().size()); }

  void BeginStopping() override { router_.BeginStopping(); }
  void Stop() override {
    node_.Stop();
    router_.Stop();
  }

 private:
  postgres::Shards shards_;
  LiveDeals deals_{{.is_live_elsewhere = cluster::DealsOf(shards_)}};
  cluster::Node node_;
  cluster::MatchRouter router_;
  const std::unique_ptr<tournaments::Organiser> organiser_ = cluster::MakeTournamentRouter(node_);
};

}  // namespace

std::unique_ptr<Venue> MakeLoneVenue(const Venue::Parts& parts) {
  return std::make_unique<LoneVenue>(parts);
}

std::unique_ptr<Venue> MakeSharedVenue(const Venue::Parts& parts,
                                       const std::shared_ptr<postgres::Database>& database,
                                       const NodeOptions& options) {
  return std::make_unique<SharedVenue>(parts, database, options);
}

}  // namespace odeon::hosting
