#include "odeon/services/server/venue.h"

#include <algorithm>
#include <functional>
#include <optional>
#include <utility>

#include "odeon/services/cluster/match_router.h"
#include "odeon/services/cluster/tournament_router.h"
#include "odeon/services/worlds/world_sweeper.h"

namespace odeon::hosting {
namespace {

// So the 256 shards do for at least 32 nodes.
constexpr int kMostHomes = 8;

class LoneVenue final : public Venue {
 public:
  explicit LoneVenue(Parts parts) : parts_(std::move(parts)) {}

  LiveDeals& deals() override { return hall_.deals(); }

  absl::Status Start() override {
    if (absl::Status status = parts_.worlds.Open(); !status.ok()) return status;
    if (absl::Status status = parts_.players.Load(); !status.ok()) return status;
    parts_.world_cache.SetLenient(true);
    if (absl::Status status = hall_.ResumeMatches(parts_.workers); !status.ok()) return status;
    parts_.world_cache.SetLenient(false);
    // Before the tournaments, since it takes each world that has been looked up for a match's.
    sweeper_.emplace(parts_.worlds, parts_.world_cache, parts_.store, &hall_.runner());
    return hall_.ResumeTournaments();
  }

  Host& host() override { return hall_.runner(); }
  tournaments::Organiser& organiser() override { return hall_.tournaments(); }

  void Stop() override {
    hall_.Stop();
    sweeper_.reset();
  }

 private:
  const Parts parts_;
  cluster::Hall hall_{parts_.hall, parts_.store};
  std::optional<WorldSweeper> sweeper_;
};

class SharedVenue final : public Venue {
 public:
  SharedVenue(const Parts& parts, const std::shared_ptr<postgres::Database>& database,
              const NodeOptions& options)
      : parts_(parts),
        shards_(*database, options.lease),
        node_({.grounds = {database, shards_, parts.hall},
               .address = Address::Parse(options.address).value_or(Address()),
               .lease = options.lease,
               .homes = std::min(parts.workers, kMostHomes),
               .read_players = std::bind_front(&Players::Load, &parts.players),
               .read_worlds = [this] { return ReadWorlds(); },
               .on_recovery = std::bind_front(&WorldCache::SetLenient, &parts.world_cache),
               .on_census = [this] { router_.FollowMap(); }}),
        router_(node_, database->secret()) {
    database->OnChange([this] { node_.Announce(); });
  }

  LiveDeals& deals() override { return deals_; }

  absl::Status Start() override {
    if (absl::Status status = node_.Start(); !status.ok()) return status;
    sweeper_.emplace(parts_.worlds, parts_.world_cache, parts_.store, nullptr);
    return absl::OkStatus();
  }

  Host& host() override { return router_; }
  tournaments::Organiser& organiser() override { return *organiser_; }
  int shards() const override { return static_cast<int>(node_.stages().size()); }

  void BeginStopping() override { router_.BeginStopping(); }
  void Stop() override {
    node_.Stop();
    router_.Stop();
    sweeper_.reset();
  }

 private:
  absl::Status ReadWorlds() {
    return std::exchange(worlds_open_, true) ? parts_.worlds.Refresh() : parts_.worlds.Open();
  }

  const Parts parts_;
  bool worlds_open_ = false;
  postgres::Shards shards_;
  LiveDeals deals_{{.is_live_elsewhere = cluster::DealsOf(shards_)}};
  cluster::Node node_;
  cluster::MatchRouter router_;
  const std::unique_ptr<tournaments::Organiser> organiser_ = cluster::MakeTournamentRouter(node_);
  std::optional<WorldSweeper> sweeper_;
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
