#pragma once

#include <absl/status/statusor.h>
#include <grpcpp/channel.h>
#include <grpcpp/security/credentials.h>
#include <odeon/client.h>

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace odeon::sdk {

// Where a server is, and how it is spoken to.
class Endpoint {
 public:
  static absl::StatusOr<Endpoint> Of(const ClientOptions& options);

  // One that shares no socket with any other. It connects when it is first used.
  std::shared_ptr<grpc::Channel> NewChannel() const;
  // Waits, for seconds at most, until `channel` has connected. Unavailable says what to check.
  absl::Status Reach(grpc::Channel& channel) const;

 private:
  Endpoint() = default;

  std::string address_;
  std::function<std::optional<std::string>()> locate_;
  std::chrono::milliseconds keepalive_{};
  bool loopback_ = false;
  bool tls_ = false;
  std::shared_ptr<grpc::ChannelCredentials> credentials_;
};

}  // namespace odeon::sdk
