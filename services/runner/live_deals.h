#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <mutex>

#include "odeon/services/runner/caller.h"

namespace odeon::hosting {

// The deals of live matches, which an ended match with the same deal would give away. The deal 0 is
// never shared. Safe on any thread.
class LiveDeals {
 public:
  void Add(uint64_t deal) {
    const std::scoped_lock lock(mutex_);
    ++matches_[deal];
  }

  void Remove(uint64_t deal) {
    const std::scoped_lock lock(mutex_);
    if (--matches_[deal] == 0) matches_.erase(deal);
  }

  bool Withholds(uint64_t deal, const Caller& caller) const {
    if (deal == 0 || caller.is_admin()) return false;
    const std::scoped_lock lock(mutex_);
    return matches_.contains(deal);
  }

 private:
  mutable std::mutex mutex_;
  absl::flat_hash_map<uint64_t, int64_t> matches_;
};

}  // namespace odeon::hosting
