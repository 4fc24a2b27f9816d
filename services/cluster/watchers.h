#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <utility>

#include "odeon/services/cluster/node.h"

namespace odeon::cluster {

// The legs of streams that follow one thing. Safe on any thread; nothing blocks.
class Watchers {
 public:
  absl::Status Add(Node& node, uint8_t shard, Opening opening, const std::shared_ptr<Peer>& peer) {
    std::shared_ptr<Leg> leg = node.Open(shard, std::move(opening), peer);
    if (!leg) return Moving();
    {
      const std::scoped_lock lock(mutex_);
      legs_[peer.get()] = std::move(leg);
    }
    // Its removal may have come already.
    if (peer->closed()) Remove(*peer);
    return absl::OkStatus();
  }

  void Remove(const Peer& peer) {
    std::unique_lock lock(mutex_);
    const auto entry = legs_.extract(&peer);
    lock.unlock();
    if (entry) entry.mapped()->End(/*excused=*/false);
  }

 private:
  std::mutex mutex_;
  std::map<const Peer*, std::shared_ptr<Leg>> legs_;
};

}  // namespace odeon::cluster
