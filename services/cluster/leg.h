#pragma once

#include <memory>
#include <vector>

#include "odeon/node/v1/node.pb.h"
#include "odeon/services/runner/peer.h"

namespace odeon::cluster {

using hosting::Caller;
using hosting::Instant;
using hosting::Micros;
using hosting::Peer;
using hosting::Reply;
using node::v1::Opening;

// Those of one frame that are for one shard.
struct Commands {
  std::vector<const v1::Command*> list;
  std::shared_ptr<const void> owner;  // Held until they are answered.
  Instant arrival;                    // On the monotonic clock.
  bool echo = false;                  // As in Frame.
};

// The way of one call to one shard, on this node or another. What comes back goes to the peer that
// it was opened with, which is closed as Unavailable if the shard or its node goes. Safe on any
// thread, and it never blocks.
class Leg {
 public:
  virtual ~Leg() = default;

  // It does not call the peer before it returns.
  virtual void Play(Commands commands) = 0;
  // For a peer that is closed(). Its seats are `excused` if that is the server's doing.
  virtual void End(bool excused) = 0;
};

Opening OpeningFor(const Caller& caller);
Caller CallerOf(const Opening& opening);

// Both are Unavailable. A call gets the first where nothing of it has been done, since its shard is
// between nodes, and the second where its node has not answered.
absl::Status Moving();
absl::Status Unanswered();

}  // namespace odeon::cluster
