#pragma once

#include <absl/container/flat_hash_set.h>

#include <mutex>
#include <string>

#include "odeon/v1/tournaments.pb.h"

namespace odeon::tournaments {

// The players who have a stream that takes their seats. Safe on any thread.
class Presence {
 public:
  void Set(const std::string& player, bool present) {
    const std::scoped_lock lock(mutex_);
    if (present) {
      players_.insert(player);
    } else {
      players_.erase(player);
    }
  }

  bool Has(const v1::Entrant& entrant) const {
    if (!entrant.bot().empty()) return true;
    const std::scoped_lock lock(mutex_);
    return players_.contains(entrant.player());
  }

 private:
  mutable std::mutex mutex_;
  absl::flat_hash_set<std::string> players_;
};

}  // namespace odeon::tournaments
