#pragma once

#include <cstdint>

namespace odeon {

// A cheap generator (SplitMix64) that gives the same numbers on every platform.
class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed) {}

  uint64_t Next() {
    uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31U);
  }

  // The bias, below bound / 2^64, is beyond measuring.
  uint32_t Below(uint32_t bound) { return Scale(Next(), bound); }

  // Maps 64 random bits to a number below `bound`.
  static uint32_t Scale(uint64_t bits, uint32_t bound) {
    return static_cast<uint32_t>((static_cast<__uint128_t>(bits) * bound) >> 64U);
  }

 private:
  uint64_t state_;
};

}  // namespace odeon
