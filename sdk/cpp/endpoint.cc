#include "odeon/sdk/cpp/endpoint.h"

#include <absl/strings/match.h>
#include <fmt/core.h>
#include <grpcpp/create_channel.h>
#include <grpcpp/support/channel_arguments.h>

#include <chrono>
#include <optional>

#include "odeon/engine/nearest.h"
#include "odeon/proto/address.h"
#include "odeon/proto/ping_timeout.h"

namespace odeon::sdk {
namespace {

constexpr std::chrono::milliseconds kConnectTimeout{5000};
// Nothing can listen there.
constexpr const char* kNowhere = "127.0.0.1:0";

// Unlike Channel::WaitForConnected, this gives up at the first refusal.
bool Connects(grpc::Channel& channel) {
  const auto deadline = std::chrono::system_clock::now() + kConnectTimeout;
  while (true) {
    const grpc_connectivity_state state = channel.GetState(/*try_to_connect=*/true);
    if (state == GRPC_CHANNEL_READY) return true;
    if (state == GRPC_CHANNEL_TRANSIENT_FAILURE) return false;
    if (!channel.WaitForStateChange(state, deadline)) return false;
  }
}

}  // namespace

absl::StatusOr<Endpoint> Endpoint::Of(const ClientOptions& options) {
  const std::optional<Address> address = Address::Parse(options.server);
  if (!address || address->port == 0) {
    return absl::InvalidArgumentError(
        fmt::format("{} is not a server's address; give HOST:PORT, as in 127.0.0.1:50051",
                    Quoted(options.server)));
  }
  const std::string& trusted = options.trusted_certificates;
  if (!trusted.empty() && options.security == Security::kPlain) {
    return absl::InvalidArgumentError("certificates are of no use without TLS; leave one out");
  }
  if (!trusted.empty() && !absl::StrContains(trusted, "CERTIFICATE-----")) {
    return absl::InvalidArgumentError(
        "the trusted certificates are not PEM text, which has a line -----BEGIN CERTIFICATE-----");
  }
  Endpoint endpoint;
  endpoint.address_ = options.server;
  endpoint.locate_ = options.locate;
  endpoint.keepalive_ = options.keepalive;
  endpoint.loopback_ = address->IsLoopback() || address->IsUnspecified();
  endpoint.tls_ = options.security == Security::kAuto ? !endpoint.loopback_ || !trusted.empty()
                                                      : options.security == Security::kTls;
  endpoint.credentials_ = endpoint.tls_ ? grpc::SslCredentials({.pem_root_certs = trusted})
                                        : grpc::InsecureChannelCredentials();
  return endpoint;
}

std::shared_ptr<grpc::Channel> Endpoint::NewChannel() const {
  grpc::ChannelArguments arguments;
  if (loopback_) arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  // A shared subchannel would pass on an earlier failure, or its back-off, to this attempt.
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  // Whatever its name says, this is the time that an attempt to connect is given.
  arguments.SetInt(GRPC_ARG_MIN_RECONNECT_BACKOFF_MS, kConnectTimeout.count());
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, static_cast<int>(keepalive_.count()));
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, static_cast<int>(2 * keepalive_.count()));
  arguments.SetInt(kPingTimeoutArgument, static_cast<int>(2 * keepalive_.count()));
  arguments.SetInt(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  // The limit on a message is the server's to set.
  arguments.SetMaxReceiveMessageSize(-1);
  const std::string address = locate_ ? locate_().value_or(kNowhere) : address_;
  return grpc::CreateCustomChannel("dns:///" + address, credentials_, arguments);
}

absl::Status Endpoint::Reach(grpc::Channel& channel) const {
  if (Connects(channel)) return absl::OkStatus();
  return absl::UnavailableError(
      tls_ ? fmt::format("cannot reach a server at {} with TLS; check the address, that it serves "
                         "TLS, and that its certificate is trusted and names this host",
                         address_)
           : fmt::format("cannot reach a server at {}; check the address and whether it needs "
                         "TLS, or start one with `odeon serve`",
                         address_));
}

}  // namespace odeon::sdk
