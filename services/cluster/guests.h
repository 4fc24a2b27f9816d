#pragma once

#include <absl/status/statusor.h>

#include <chrono>
#include <functional>
#include <memory>
#include <string>

#include "odeon/proto/address.h"
#include "odeon/services/cluster/leg.h"

namespace odeon::cluster {

// Takes other nodes' visits. Destroying it breaks them all.
class Guests {
 public:
  // Null where it cannot be served here.
  using Receive = std::function<std::shared_ptr<Leg>(Opening, std::shared_ptr<Peer>)>;

  static absl::StatusOr<std::unique_ptr<Guests>> Listen(const Address& address,
                                                        const std::string& identity,
                                                        std::chrono::milliseconds lease,
                                                        Receive receive);

  virtual ~Guests() = default;

  // With the port that was picked.
  virtual std::string address() const = 0;
};

}  // namespace odeon::cluster
