#include "odeon/services/server/server.h"

#include <absl/strings/numbers.h>
#include <fmt/core.h>
#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/health_check_service_interface.h>
#include <grpcpp/server.h>
#include <grpcpp/server_builder.h>

#include <algorithm>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "odeon/engine/nearest.h"
#include "odeon/services/http/http_listener.h"
#include "odeon/services/server/services.h"

namespace odeon {
namespace hosting {
namespace {

constexpr int kMaxWorkers = 256;  // One for each shard.
constexpr int kPoolThreads = 2;
// For clients that do not read the end of their streams.
constexpr std::chrono::seconds kShutdownGrace(1);

int WorkersFor(const ServerOptions& options) {
  const int cores = static_cast<int>(std::thread::hardware_concurrency());
  return std::clamp(options.workers > 0 ? options.workers : cores / 2, 1, kMaxWorkers);
}

absl::StatusOr<std::string> HostOf(const std::string& address) {
  const size_t colon = address.rfind(':');
  uint32_t port = 0;
  if (colon == std::string::npos || colon == 0 ||
      !absl::SimpleAtoi(address.substr(colon + 1), &port) || port > 65'535) {
    return absl::InvalidArgumentError(
        fmt::format("cannot listen on {}: give HOST:PORT, as in 127.0.0.1:50051", Quoted(address)));
  }
  return address.substr(0, colon);
}

class RunningServer final : public Server {
 public:
  RunningServer(Catalogue catalogue, std::shared_ptr<Store> store)
      : store_(std::move(store)), games_(std::move(catalogue)) {}

  ~RunningServer() override {
    http_.reset();
    if (grpc_) grpc_->GetHealthCheckService()->Shutdown();
    streams_.StopAdmitting();
    if (runner_) runner_->Stop();
    runner_pool_.Stop();
    streams_.CloseAll();
    if (grpc_) grpc_->Shutdown(std::chrono::system_clock::now() + kShutdownGrace);
    reading_pool_.Stop();
  }

  absl::Status Start(const ServerOptions& options) {
    absl::StatusOr<std::unique_ptr<Runner>> runner = Runner::Start(
        {*store_, games_, metrics_, runner_pool_, budget_, limits_, WorkersFor(options)});
    if (!runner.ok()) return runner.status();
    runner_ = *std::move(runner);
    backend_.emplace(
        Backend{limits_, metrics_, games_, reading_pool_, *runner_, replays_, streams_});
    if (absl::Status status = ListenForGrpc(options.listen); !status.ok()) return status;
    return options.http ? ListenForHttp(*options.http) : absl::OkStatus();
  }

  std::string grpc_address() const override { return grpc_address_; }
  std::string http_address() const override { return http_ ? http_->address() : ""; }

 private:
  absl::Status ListenForGrpc(const std::string& address) {
    const absl::StatusOr<std::string> host = HostOf(address);
    if (!host.ok()) return host.status();
    static std::once_flag once;
    std::call_once(once, [] {
      grpc::EnableDefaultHealthCheckService(true);
      grpc::reflection::InitProtoReflectionServerBuilderPlugin();
    });

    grpc::ServerBuilder builder;
    int port = 0;
    builder.AddListeningPort(address, grpc::InsecureServerCredentials(), &port);
    // Else two servers share a port without a word.
    builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
    builder.SetMaxReceiveMessageSize(static_cast<int>(limits_.message_bytes));
    services_.push_back(MakeGameRunnerService(*backend_));
    services_.push_back(MakeReplaysService(*backend_));
    for (const auto& service : services_) builder.RegisterService(service.get());
    grpc_ = builder.BuildAndStart();
    if (!grpc_) {
      return absl::UnavailableError(
          fmt::format("cannot listen on {}: the port is in use, or the address is not this "
                      "machine's; give port 0 for a free one",
                      address));
    }
    for (const char* service : {"odeon.v1.GameRunner", "odeon.v1.Replays"}) {
      grpc_->GetHealthCheckService()->SetServingStatus(service, true);
    }
    grpc_address_ = fmt::format("{}:{}", *host, port);
    return absl::OkStatus();
  }

  absl::Status ListenForHttp(const std::string& address) {
    const auto metrics = [this] {
      return HttpPage{"text/plain; version=0.0.4; charset=utf-8", metrics_.Text()};
    };
    absl::StatusOr<std::unique_ptr<HttpListener>> listener =
        HttpListener::Start(address, {{"/metrics", metrics}});
    if (!listener.ok()) return listener.status();
    http_ = *std::move(listener);
    return absl::OkStatus();
  }

  const Limits limits_;
  std::shared_ptr<Store> store_;
  GameCache games_;
  Metrics metrics_;
  Budget budget_{limits_};
  OpenStreams streams_{metrics_};
  Replays replays_{*store_, games_};
  // Apart, so that long readings do not hold up new matches.
  TaskPool runner_pool_{kPoolThreads};
  TaskPool reading_pool_{kPoolThreads};
  std::optional<Backend> backend_;
  std::unique_ptr<Runner> runner_;
  std::vector<std::unique_ptr<grpc::Service>> services_;
  std::unique_ptr<grpc::Server> grpc_;
  std::string grpc_address_;
  std::unique_ptr<HttpListener> http_;
};

}  // namespace
}  // namespace hosting

absl::StatusOr<std::unique_ptr<Server>> Server::Start(const ServerOptions& options,
                                                      Catalogue catalogue) {
  absl::StatusOr<std::unique_ptr<Store>> store = OpenSqliteStore(options.database, options.sync);
  if (!store.ok()) return store.status();
  return Start(options, std::move(catalogue), *std::move(store));
}

absl::StatusOr<std::unique_ptr<Server>> Server::Start(const ServerOptions& options,
                                                      Catalogue catalogue,
                                                      std::shared_ptr<Store> store) {
  auto server = std::make_unique<hosting::RunningServer>(std::move(catalogue), std::move(store));
  if (absl::Status status = server->Start(options); !status.ok()) return status;
  return server;
}

}  // namespace odeon
