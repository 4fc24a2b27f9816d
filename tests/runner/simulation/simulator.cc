// Usage: odeon_simulator COUNT [FIRST]. Runs that many seeds, and stops at the first that fails.

#include <absl/strings/numbers.h>
#include <fmt/core.h>

#include <exception>

#include "runner/simulation/scenario.h"

int main(int argc, char** argv) {
  namespace simulation = odeon::simulation;
  uint64_t count = 0;
  uint64_t first = 0;
  if (argc < 2 || argc > 3 || !absl::SimpleAtoi(argv[1], &count) ||
      (argc == 3 && !absl::SimpleAtoi(argv[2], &first))) {
    fmt::print(stderr, "usage: {} COUNT [FIRST]\n", argv[0]);
    return 2;
  }
  simulation::Tally all;
  for (uint64_t seed = first; seed - first < count; ++seed) {
    try {
      all += simulation::Simulate({.seed = seed}, *simulation::MakeMemoryDisk());
    } catch (const std::exception& error) {
      fmt::print(stderr, "seed {}: {}\n", seed, error.what());
      return 1;
    }
  }
  fmt::print(
      "{} seeds: {} moves acknowledged, {} played for late seats, {} refused; {} crashes; "
      "{} matches finished, {} forfeited, {} aborted\n",
      count, all.acknowledged, all.late_answers, all.refusals, all.crashes, all.finished,
      all.forfeits, all.aborts);
}
