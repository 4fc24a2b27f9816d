#pragma once

// From a tournament's games to matches, and the secrecy of their deals.

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <span>
#include <vector>

#include "odeon/services/runner/runner.h"
#include "odeon/services/tournaments/ledger.h"

namespace odeon::tournaments {

std::vector<hosting::Booking> BookingsFor(const Ledger& ledger, int64_t tournament_id,
                                          std::span<const uint32_t> games);

// Has the replays of a shared deal withheld until the last game on it is settled, also while none
// of them is live. It borrows both arguments.
class DealGuard {
 public:
  DealGuard(const Ledger& ledger, hosting::LiveDeals& deals) : ledger_(ledger), deals_(deals) {}
  DealGuard(const DealGuard&) = delete;
  DealGuard& operator=(const DealGuard&) = delete;
  ~DealGuard();

  // Also takes up the sets that are new to it.
  void Follow(const Ledger::News& news);

 private:
  void Review(uint32_t set);

  const Ledger& ledger_;
  hosting::LiveDeals& deals_;
  uint32_t unseen_ = 0;
  absl::flat_hash_map<uint32_t, uint64_t> held_;  // By set.
};

}  // namespace odeon::tournaments
