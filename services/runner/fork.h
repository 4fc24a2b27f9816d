#pragma once

#include <absl/status/statusor.h>

#include <memory>

#include "odeon/services/runner/fixture.h"
#include "odeon/services/runner/live_deals.h"
#include "odeon/services/runner/log_builder.h"
#include "odeon/services/runner/seed_proof.h"

namespace odeon::hosting {

// What the forks of one request start with.
struct Heritage {
  std::shared_ptr<const Fixture> fixture;
  Commitment commitment;
  Match match;
  BuiltLog log;
};

struct Forker {
  Store& store;
  GameCache& games;
  const LiveDeals& deals;
  const Limits& limits;

  // Checks a request that has a fork, as FixtureOf does another, and plays the shared steps again.
  absl::StatusOr<std::shared_ptr<const Heritage>> Prepare(const v1::CreateMatchesRequest& request,
                                                          const Caller& caller) const;
};

}  // namespace odeon::hosting
