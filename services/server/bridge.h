#pragma once

#include <absl/status/statusor.h>
#include <grpcpp/channel.h>

#include <future>
#include <memory>
#include <string>

#include "odeon/services/http/web_socket.h"
#include "odeon/services/server/gate.h"

namespace odeon::hosting {

// Carries the calls of WebSockets to the gRPC services, which it knows nothing of. It borrows the
// gate and the limits. Destroy it after its conversations: it then waits for their calls to end.
class Bridge {
 public:
  Bridge(std::shared_ptr<grpc::Channel> services, Gate& gate, const Limits& limits);
  Bridge(const Bridge&) = delete;
  Bridge& operator=(const Bridge&) = delete;
  ~Bridge();

  absl::StatusOr<std::unique_ptr<Conversation>> Converse(WebSocket& socket,
                                                         const std::string& peer);

 private:
  std::shared_ptr<grpc::Channel> services_;
  Gate& gate_;
  const Limits& limits_;
  std::future<void> all_done_;
  std::shared_ptr<void> lease_;  // Each call has a copy, and the last to go sets `all_done_`.
};

}  // namespace odeon::hosting
