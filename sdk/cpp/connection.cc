#include "odeon/sdk/cpp/connection.h"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <arpa/inet.h>
#include <fmt/core.h>
#include <grpcpp/create_channel.h>
#include <grpcpp/security/credentials.h>
#include <grpcpp/support/channel_arguments.h>

#include <algorithm>
#include <chrono>
#include <optional>
#include <utility>

#include "odeon/engine/nearest.h"
#include "odeon/sdk/cpp/text.h"

namespace odeon {
namespace {

constexpr std::chrono::seconds kConnectTimeout{5};

// Without the brackets of an IPv6 address. Nothing unless `address` is HOST:PORT.
std::optional<std::string> HostOf(const std::string& address) {
  const size_t colon = address.rfind(':');
  if (colon == std::string::npos || colon == 0) return std::nullopt;
  uint32_t port = 0;
  if (!absl::SimpleAtoi(address.substr(colon + 1), &port) || port == 0 || port > UINT16_MAX) {
    return std::nullopt;
  }
  const bool bracketed = address.front() == '[' && address[colon - 1] == ']';
  std::string host = bracketed ? address.substr(1, colon - 2) : address.substr(0, colon);
  const std::string_view marks = bracketed ? ":.%" : "-._";
  const auto fits = [&](char each) {
    return absl::ascii_isalnum(each) || marks.find(each) != std::string_view::npos;
  };
  if (!std::ranges::all_of(host, fits)) return std::nullopt;
  return host;
}

// The unspecified addresses count: a connection to one goes to this machine.
bool IsLoopback(const std::string& host) {
  if (in_addr v4{}; inet_pton(AF_INET, host.c_str(), &v4) == 1) {
    return v4.s_addr == INADDR_ANY || ntohl(v4.s_addr) >> 24U == IN_LOOPBACKNET;
  }
  if (in6_addr v6{}; inet_pton(AF_INET6, host.c_str(), &v6) == 1) {
    return IN6_IS_ADDR_LOOPBACK(&v6) || IN6_IS_ADDR_UNSPECIFIED(&v6);
  }
  return absl::AsciiStrToLower(host) == "localhost";
}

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

Connection::Connection(std::string address, std::shared_ptr<grpc::Channel> channel)
    : address_(std::move(address)), channel_(std::move(channel)) {}

absl::StatusOr<Connection> Connection::Open(const ClientOptions& options) {
  const std::optional<std::string> host = HostOf(options.server);
  if (!host) {
    return absl::InvalidArgumentError(
        fmt::format("{} is not a server's address; give HOST:PORT, as in 127.0.0.1:50051",
                    Quoted(options.server)));
  }
  grpc::ChannelArguments arguments;
  if (IsLoopback(*host)) arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  // A shared subchannel would pass on an earlier failure, or its back-off, to this attempt.
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  std::shared_ptr<grpc::Channel> channel = grpc::CreateCustomChannel(
      "dns:///" + options.server, grpc::InsecureChannelCredentials(), arguments);
  if (!Connects(*channel)) {
    return absl::UnavailableError(fmt::format(
        "cannot reach a server at {}; check the address, or start one with `odeon serve`",
        options.server));
  }
  return Connection(options.server, std::move(channel));
}

absl::Status Connection::Explain(const grpc::Status& status) const {
  const auto code = static_cast<absl::StatusCode>(status.error_code());
  const std::string message = status.error_message().empty()
                                  ? absl::StatusCodeToString(code)
                                  : sdk::OnOneLine(status.error_message());
  switch (code) {
    case absl::StatusCode::kUnavailable:
      return {code, fmt::format("the server at {} is unavailable: {}", address_, message)};
    case absl::StatusCode::kUnimplemented:
      return {code, fmt::format("the server at {} lacks this call; is it Odeon, and up to date?",
                                address_)};
    default:
      return {code, message};
  }
}

}  // namespace odeon
