#pragma once

#include <cstdint>
#include <random>

#include "odeon/services/runner/instant.h"

namespace odeon::simulation {

// The same throws with every standard library.
class Dice {
 public:
  explicit Dice(uint64_t seed) : engine_(seed) {}

  uint64_t Any() { return engine_(); }
  int Below(int64_t bound) { return static_cast<int>(engine_() % bound); }
  bool OneIn(int64_t times) { return Below(times) == 0; }
  hosting::Micros UpTo(hosting::Micros most) { return hosting::Micros(Below(most.count() + 1)); }

 private:
  std::mt19937_64 engine_;
};

}  // namespace odeon::simulation
