#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "odeon/services/runner/fork.h"
#include "odeon/services/runner/recent_requests.h"
#include "odeon/services/runner/seat_tokens.h"

namespace odeon::hosting {

// What a request for matches comes to, with all that is left to chance or to the time of day.
struct Order {
  std::shared_ptr<const Fixture> fixture;
  std::shared_ptr<const Heritage> heritage;  // For forks.
  uint32_t count = 0;
  // One of each for each match. A fork keeps its chance, and has a seed here only for its bots.
  std::vector<Seed> seeds;
  std::vector<Seed> salts;
  std::optional<RequestKey> request;
  int64_t unix_ms = 0;
  uint64_t noise = 0;  // Random, for the ids.
  absl::Status room;   // On the store's disk. A request that is repeated needs none.

  static Order Of(const v1::CreateMatchesRequest& request, const Caller& caller,
                  std::shared_ptr<const Fixture> fixture);

  // `first` is the id that the first match got.
  void WriteCreated(const SeatTokens& tokens, const MatchId& first,
                    v1::CreateMatchesResponse& response) const;
};

}  // namespace odeon::hosting
