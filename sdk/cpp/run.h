#pragma once

#include <absl/status/statusor.h>
#include <odeon/client.h>

#include <cstdint>
#include <optional>
#include <vector>

#include "odeon/sdk/cpp/session.h"

namespace odeon::sdk {

// Where a run's seats come from, and when a match of theirs counts as over.
class Schedule {
 public:
  virtual ~Schedule() = default;

  // The seats to take now.
  virtual absl::StatusOr<std::vector<Claim>> Next() = 0;
  // Returns true once for each match.
  virtual bool Completes(const Departure& departure) = 0;
  virtual bool finished() const = 0;
};

// For the controllers of a run.
uint64_t SeedOrFresh(std::optional<uint64_t> seed);

// Plays a schedule's seats on a session of its own, and reports each match's result.
absl::Status Run(const Connection& connection, Schedule& schedule, const PlayOptions& options);

}  // namespace odeon::sdk
