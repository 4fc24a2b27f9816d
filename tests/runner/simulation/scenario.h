#pragma once

#include <cstdint>

#include "runner/simulation/audit.h"
#include "runner/simulation/disk.h"

namespace odeon::simulation {

struct ScenarioOptions {
  uint64_t seed = 0;
  // If given: that many long matches at once, and power cuts until there have been twenty.
  int crowd = 0;
  bool tells_before_storing = false;
};

// Plays matches to their ends through whatever faults the seed brings. Throws std::exception if the
// server breaks a promise.
Tally Simulate(const ScenarioOptions& options, Disk& disk);

}  // namespace odeon::simulation
