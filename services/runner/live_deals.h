#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <functional>
#include <mutex>
#include <utility>

#include "odeon/services/runner/caller.h"

namespace odeon::hosting {

// The deals of live matches, which an ended match with the same deal would give away. The deal 0 is
// never shared. Safe on any thread.
class LiveDeals {
 public:
  // With other nodes. Either may be empty.
  struct Sharing {
    std::function<bool(uint64_t deal)> is_live_elsewhere;  // It blocks, and so does Withholds.
    std::function<void(uint64_t deal, int change)> on_change;
  };

  LiveDeals() = default;
  explicit LiveDeals(Sharing sharing) : sharing_(std::move(sharing)) {}

  void Add(uint64_t deal) {
    const std::scoped_lock lock(mutex_);
    ++matches_[deal];
    if (sharing_.on_change) sharing_.on_change(deal, 1);
  }

  void Remove(uint64_t deal) {
    const std::scoped_lock lock(mutex_);
    if (--matches_[deal] == 0) matches_.erase(deal);
    if (sharing_.on_change) sharing_.on_change(deal, -1);
  }

  bool Withholds(uint64_t deal, const Caller& caller) const {
    if (deal == 0 || caller.is_admin()) return false;
    if (const std::scoped_lock lock(mutex_); matches_.contains(deal)) return true;
    return sharing_.is_live_elsewhere && sharing_.is_live_elsewhere(deal);
  }

 private:
  const Sharing sharing_;
  mutable std::mutex mutex_;
  absl::flat_hash_map<uint64_t, int64_t> matches_;
};

}  // namespace odeon::hosting
