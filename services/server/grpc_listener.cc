#include "odeon/services/server/grpc_listener.h"

#include <fmt/core.h>
#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/health_check_service_interface.h>
#include <grpcpp/resource_quota.h>
#include <grpcpp/server_builder.h>

#include <algorithm>
#include <mutex>

#include "odeon/engine/nearest.h"
#include "odeon/proto/ping_timeout.h"
#include "odeon/services/server/services.h"

namespace odeon::hosting {
namespace {

constexpr std::chrono::seconds kShutdownGrace(1);
constexpr std::chrono::milliseconds kHandshakeTime(10'000);
constexpr std::chrono::milliseconds kPingTime(20'000);
constexpr std::chrono::milliseconds kIdleConnectionTime(300'000);
constexpr int64_t kReadAheadBytes = 256 * kKiB;
// Reflection, imports and backups take a thread for each call.
constexpr int kMaxThreads = 32;
constexpr const char* kAnyLoopbackPort = "127.0.0.1:0";

std::shared_ptr<grpc::ServerCredentials> CredentialsFor(const std::optional<TlsIdentity>& tls) {
  if (!tls) return grpc::InsecureServerCredentials();
  grpc::SslServerCredentialsOptions options;
  options.pem_key_cert_pairs.push_back({tls->private_key, tls->certificate_chain});
  return grpc::SslServerCredentials(options);
}

// gRPC does not say why it could not listen.
absl::Status ExplainFailure(const ServerOptions& options) {
  grpc::ServerBuilder trial;
  if (options.tls &&
      !trial.AddListeningPort(kAnyLoopbackPort, CredentialsFor(options.tls)).BuildAndStart()) {
    return absl::FailedPreconditionError(
        "cannot use the certificate and its key: both must be PEM, belong together, and need no "
        "password");
  }
  return absl::UnavailableError(
      fmt::format("cannot listen on {}: the port is in use, or the address is not this "
                  "machine's; give port 0 for a free one",
                  options.listen));
}

void Configure(const ServerOptions& options, grpc::ServerBuilder& builder) {
  const auto set = [&](const char* name, int64_t value) {
    builder.AddChannelArgument(name, static_cast<int>(value));
  };
  // Else two servers share a port without a word.
  set(GRPC_ARG_ALLOW_REUSEPORT, 0);
  set(GRPC_ARG_KEEPALIVE_TIME_MS, options.keepalive.count());
  set(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, kPingTime.count());
  set(kPingTimeoutArgument, kPingTime.count());
  set(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  // By default, a client that pings while its bot thinks is thrown out.
  set(GRPC_ARG_HTTP2_MAX_PING_STRIKES, 0);
  set(GRPC_ARG_SERVER_HANDSHAKE_TIMEOUT_MS, kHandshakeTime.count());
  set(GRPC_ARG_MAX_CONNECTION_IDLE_MS, kIdleConnectionTime.count());
  // By default gRPC reads ahead as far as the link allows, and so a burst would fill its quota.
  set(GRPC_ARG_HTTP2_BDP_PROBE, 0);
  set(GRPC_ARG_HTTP2_STREAM_LOOKAHEAD_BYTES, kReadAheadBytes);
  const Limits& limits = options.limits;
  builder.SetMaxReceiveMessageSize(static_cast<int>(limits.message_bytes));
  // For what gRPC has read and not yet handed over.
  const int64_t quota = std::max(limits.memory_bytes / 4, 8 * limits.message_bytes);
  builder.SetResourceQuota(grpc::ResourceQuota().Resize(quota).SetMaxThreads(kMaxThreads));
}

}  // namespace

absl::StatusOr<Address> ListeningAddress(const ServerOptions& options) {
  const std::optional<Address> address = Address::Parse(options.listen);
  if (!address) {
    return absl::InvalidArgumentError(fmt::format(
        "cannot listen on {}: give HOST:PORT, as in 127.0.0.1:50051", Quoted(options.listen)));
  }
  for (const auto& each : {address, Address::Parse(options.http.value_or(""))}) {
    if (!each || each->IsLoopback() || options.tls || options.insecure) continue;
    return absl::InvalidArgumentError(
        fmt::format("{} is not a loopback address, so the server needs TLS: give --tls-cert and "
                    "--tls-key, or --insecure to do without",
                    each->text()));
  }
  return *address;
}

absl::StatusOr<std::unique_ptr<GrpcListener>> GrpcListener::Start(const ServerOptions& options,
                                                                  const Backend& backend) {
  absl::StatusOr<Address> address = ListeningAddress(options);
  if (!address.ok()) return address.status();
  static std::once_flag once;
  std::call_once(once, [] {
    grpc::EnableDefaultHealthCheckService(true);
    grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  });

  auto listener = std::make_unique<GrpcListener>();
  grpc::ServerBuilder builder;
  Configure(options, builder);
  int port = 0;
  builder.AddListeningPort(options.listen, CredentialsFor(options.tls), &port);
  int local_port = 0;
  if (options.tls || !(address->IsLoopback() || address->IsUnspecified())) {
    builder.AddListeningPort(kAnyLoopbackPort, grpc::InsecureServerCredentials(), &local_port);
  }
  for (const auto make : {MakeGameRunnerService, MakePlayersService, MakeReplaysService,
                          MakeTournamentsService, MakeTrainingService, MakeWorldsService}) {
    builder.RegisterService(listener->services_.emplace_back(make(backend)).get());
  }
  listener->server_ = builder.BuildAndStart();
  if (!listener->server_) return ExplainFailure(options);

  address->port = port;
  listener->address_ = address->text();
  listener->local_address_ = local_port == 0 && address->IsLoopback()
                                 ? address->text()
                                 : fmt::format("127.0.0.1:{}", local_port == 0 ? port : local_port);
  return listener;
}

void GrpcListener::Stop() { server_->Shutdown(std::chrono::system_clock::now() + kShutdownGrace); }

std::shared_ptr<grpc::Channel> GrpcListener::InsideChannel() {
  grpc::ChannelArguments arguments;
  // The services keep to their own limit.
  arguments.SetMaxReceiveMessageSize(-1);
  return server_->InProcessChannel(arguments);
}

void GrpcListener::SetServing(bool serving) {
  for (const char* service : {"", "odeon.v1.GameRunner", "odeon.v1.Players", "odeon.v1.Replays",
                              "odeon.v1.Tournaments", "odeon.v1.Training", "odeon.v1.Worlds"}) {
    server_->GetHealthCheckService()->SetServingStatus(service, serving);
  }
}

}  // namespace odeon::hosting
