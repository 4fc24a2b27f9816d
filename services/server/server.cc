#include "odeon/services/server/server.h"

#include <algorithm>
#include <functional>
#include <mutex>
#include <thread>
#include <utility>

#include "odeon/engine/nearest.h"
#include "odeon/services/http/http_listener.h"
#include "odeon/services/http/own_site.h"
#include "odeon/services/page/files.h"
#include "odeon/services/players/tokens.h"
#include "odeon/services/replays/sweeper.h"
#include "odeon/services/runner/game_library.h"
#include "odeon/services/server/bridge.h"
#include "odeon/services/server/grpc_listener.h"
#include "odeon/services/server/venue.h"
#include "odeon/services/server/world_works.h"
#include "odeon/services/training/trainer.h"
#include "odeon/storage/postgres/postgres_store.h"

namespace odeon {
namespace hosting {
namespace {

constexpr int kMaxWorkers = 256;  // One for each shard.
constexpr int kPoolThreads = 2;

int Cores() { return std::max(static_cast<int>(std::thread::hardware_concurrency()), 1); }

int WorkersFor(const ServerOptions& options) {
  return std::clamp(options.workers > 0 ? options.workers : Cores() / 2, 1, kMaxWorkers);
}

class RunningServer final : public Server {
 public:
  RunningServer(const ServerOptions& options, const Address& address, Catalogue catalogue,
                std::shared_ptr<Store> store, const std::shared_ptr<postgres::Database>& database)
      : limits_(options.limits),
        store_(std::move(store)),
        games_(
            std::move(catalogue), [this](const std::string& world) { return library_.Give(world); },
            &game_library_),
        venue_(MakeVenue(options, database)),
        gate_({.limits = limits_,
               .budget = budget_,
               .players = players_,
               .seat_tokens = SeatTokens(store_->secret()),
               .admin_token_hash =
                   options.admin_token.empty() ? "" : HashOfToken(options.admin_token),
               .guests = options.guests.value_or(address.IsLoopback()),
               .loopback = address.IsLoopback()}) {}

  ~RunningServer() override {
    venue_->BeginStopping();
    http_.reset();
    bridge_.reset();
    sweeper_.reset();
    streams_.StopAdmitting();
    ReportHealth();
    venue_->Stop();
    lanes_.Stop();
    world_works_.Stop();
    reading_pool_.Stop();
    upload_pool_.Stop();
    tournament_pool_.Stop();
    streams_.CloseAll();
    if (grpc_) grpc_->Stop();
    alarms_.Stop();
    grpc_.reset();
    // It still holds streams, whose passes go back to the gate.
    venue_.reset();
  }

  absl::Status Start(const ServerOptions& options) {
    if (absl::Status status = venue_->Start(); !status.ok()) return status;
    backend_.emplace(Backend{limits_, metrics_, games_, game_library_, reading_pool_, upload_pool_,
                             venue_->host(), replays_, world_works_, training_, venue_->organiser(),
                             tournament_pool_, players_, gate_, streams_, alarms_,
                             options.reading_patience, *store_,
                             std::filesystem::absolute(options.database).parent_path()});
    absl::StatusOr<std::unique_ptr<GrpcListener>> listener =
        GrpcListener::Start(options, *backend_);
    if (!listener.ok()) return listener.status();
    {
      const std::scoped_lock lock(health_mutex_);
      grpc_ = *std::move(listener);
    }
    ReportHealth();
    if (options.http) {
      if (absl::Status status = ListenForHttp(options); !status.ok()) return status;
    }
    sweeper_.emplace(*store_, options.retention);
    return absl::OkStatus();
  }

  std::string grpc_address() const override { return grpc_->address(); }
  std::string local_address() const override { return grpc_->local_address(); }
  std::string http_address() const override { return http_ ? http_->address() : ""; }

 private:
  std::unique_ptr<Venue> MakeVenue(const ServerOptions& options,
                                   const std::shared_ptr<postgres::Database>& database) {
    const Venue::Parts parts{
        .store = *store_,
        .hall = {games_, metrics_, budget_, players_, limits_, [this] { ReportHealth(); }},
        .players = players_,
        .worlds = library_,
        .world_cache = world_cache_,
        .workers = WorkersFor(options)};
    return database ? MakeSharedVenue(parts, database, options.node) : MakeLoneVenue(parts);
  }

  absl::Status Readiness() const {
    return streams_.stopping() ? Reply::Stopping() : venue_->host().health();
  }

  void ReportHealth() {
    const std::scoped_lock lock(health_mutex_);
    if (grpc_) grpc_->SetServing(Readiness().ok());
  }

  absl::Status ListenForHttp(const ServerOptions& options) {
    const auto metrics = [this] {
      metrics_.SetMemory(budget_.bytes(), limits_.memory_bytes);
      metrics_.SetDuties(venue_->organiser().Conducted(), venue_->shards());
      metrics_.SetServing(venue_->host().health().ok());
      return HttpPage{"text/plain; version=0.0.4; charset=utf-8", metrics_.Text()};
    };
    const auto alive = [] { return HttpPage{"text/plain", "ok\n"}; };
    const auto ready = [this] {
      const absl::Status status = Readiness();
      return HttpPage{"text/plain", (status.ok() ? "ok" : std::string(status.message())) + "\n",
                      status.ok()};
    };
    bridge_.emplace(grpc_->InsideChannel(), gate_, limits_);
    Site site{.pages = {{"/healthz", alive}, {"/metrics", metrics}, {"/readyz", ready}},
              .files = PageFiles(),
              .socket_path = "/bridge",
              .converse = std::bind_front(&Bridge::Converse, &*bridge_),
              .origins = options.origins};
    const TlsIdentity tls = options.tls.value_or(TlsIdentity());
    absl::StatusOr<std::unique_ptr<HttpListener>> listener = HttpListener::Start(
        *options.http, std::move(site),
        {.certificate_chain = tls.certificate_chain, .private_key = tls.private_key});
    if (!listener.ok()) return listener.status();
    http_ = *std::move(listener);
    return absl::OkStatus();
  }

  const Limits limits_;
  std::shared_ptr<Store> store_;
  Budget budget_{limits_};
  GameCache games_;
  GameLibrary game_library_{*store_, games_.catalogue(), limits_, budget_};
  Metrics metrics_;
  WorldCache world_cache_{limits_, budget_,
                          [this](int64_t bytes) { metrics_.SetWorldBytes(bytes); }};
  WorldLibrary library_{*store_, world_cache_, limits_};
  Players players_{*store_, limits_};
  std::unique_ptr<Venue> venue_;
  Gate gate_;
  OpenStreams streams_{metrics_};
  Alarms alarms_;
  Replays replays_{*store_, games_, game_library_, library_, venue_->deals()};
  WorldWorks world_works_{library_, games_.catalogue()};
  // Apart from the venue's, so that long readings do not hold up new matches.
  TaskPool reading_pool_{kPoolThreads};
  TaskPool upload_pool_{1, TaskPool::Priority::kLow};
  // Its calls wait for their tournaments, which may be pairing a round.
  TaskPool tournament_pool_{2 * kPoolThreads};

  training::Lanes lanes_{Cores()};
  training::Grounds training_{{games_, limits_, budget_}, *store_, library_, metrics_, lanes_};
  std::optional<Backend> backend_;

  std::mutex health_mutex_;
  std::unique_ptr<GrpcListener> grpc_;
  std::optional<Bridge> bridge_;
  std::unique_ptr<HttpListener> http_;
  std::optional<Sweeper> sweeper_;
};

absl::StatusOr<std::unique_ptr<Server>> StartOn(
    const ServerOptions& options, Catalogue catalogue, std::shared_ptr<Store> store,
    const std::shared_ptr<postgres::Database>& database) {
  const absl::StatusOr<Address> address = ListeningAddress(options);
  if (!address.ok()) return address.status();
  auto server = std::make_unique<RunningServer>(options, *address, std::move(catalogue),
                                                std::move(store), database);
  if (absl::Status status = server->Start(options); !status.ok()) return status;
  return server;
}

}  // namespace
}  // namespace hosting

absl::Status CheckListening(const ServerOptions& options) {
  for (const std::string& origin : options.origins) {
    if (OriginOf(origin)) continue;
    return absl::InvalidArgumentError(Quoted(origin) +
                                      " is no origin; write one as in https://example.org:8443");
  }
  const std::optional<Address> node = Address::Parse(options.node.address);
  if (!node || node->IsUnspecified()) {
    return absl::InvalidArgumentError("other nodes cannot reach this one at " +
                                      Quoted(options.node.address) +
                                      "; give one of this machine's own addresses");
  }
  return hosting::ListeningAddress(options).status();
}

absl::StatusOr<std::unique_ptr<Server>> Server::Start(const ServerOptions& options,
                                                      Catalogue catalogue) {
  if (absl::Status fit = CheckListening(options); !fit.ok()) return fit;
  if (!options.node.store.empty()) {
    const auto database = postgres::Database::Open(
        {.url = options.node.store, .idle_limit = options.node.lease, .shared = true});
    if (!database.ok()) return database.status();
    return hosting::StartOn(options, std::move(catalogue), postgres::StoreOn(*database), *database);
  }
  absl::StatusOr<std::unique_ptr<Store>> store = OpenSqliteStore(options.database, options.sync);
  if (!store.ok()) return store.status();
  return Start(options, std::move(catalogue), *std::move(store));
}

absl::StatusOr<std::unique_ptr<Server>> Server::Start(const ServerOptions& options,
                                                      Catalogue catalogue,
                                                      std::shared_ptr<Store> store) {
  return hosting::StartOn(options, std::move(catalogue), std::move(store), nullptr);
}

}  // namespace odeon
