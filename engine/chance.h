#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

namespace odeon {

// Decides every draw of a step.
class Chance {
 public:
  virtual ~Chance() = default;

  // A number below `bound`, which is at least 1, for the stream's draw number `count`.
  virtual uint32_t Draw(uint64_t stream, uint32_t count, uint32_t bound) = 0;
};

using Seed = std::array<uint8_t, 16>;

// 128 bits from the operating system.
Seed RandomSeed();
// The seed for the `index`th of something, from a number that a user gave. Seeds for different
// purposes are unrelated.
Seed DeriveSeed(uint64_t number, std::string_view purpose, uint64_t index);
// That of a match. The game is in it, so that one game's replay tells nothing of another's deal.
Seed SeedOfDeal(uint64_t number, std::string_view game, uint64_t index);

// The chance of a hosted match: a keyed function of the stream and its count, so no draw tells
// anything of another to whoever lacks the seed.
class KeyedChance final : public Chance {
 public:
  explicit KeyedChance(const Seed& seed) : seed_(seed) {}

  uint32_t Draw(uint64_t stream, uint32_t count, uint32_t bound) override;

 private:
  Seed seed_;
};

// A cheap, predictable generator (SplitMix64) for playouts and bots.
class FastChance final : public Chance {
 public:
  explicit FastChance(uint64_t seed) : state_(seed) {}
  explicit FastChance(const Seed& seed);

  // The bias, below bound / 2^64, is beyond measuring.
  uint32_t Below(uint32_t bound) {
    uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111eb;
    return Scale(bits ^ (bits >> 31U), bound);
  }

  // A generator that goes its own way.
  FastChance Split() {
    const uint64_t high = Below(UINT32_MAX);
    return FastChance(high << 32U | Below(UINT32_MAX));
  }

  uint32_t Draw(uint64_t /*stream*/, uint32_t /*count*/, uint32_t bound) override {
    return Below(bound);
  }

  // Maps 64 random bits to a number below `bound`.
  static uint32_t Scale(uint64_t bits, uint32_t bound) {
    return static_cast<uint32_t>((static_cast<__uint128_t>(bits) * bound) >> 64U);
  }

 private:
  uint64_t state_;
};

// Lists every outcome of a step. Run the step on a fresh copy of the state, and again for as long
// as NextOutcome() is true.
class EnumeratingChance final : public Chance {
 public:
  uint32_t Draw(uint64_t stream, uint32_t count, uint32_t bound) override;

  // The outcome that was just run has a probability of one in this many.
  double odds() const;
  bool NextOutcome();

 private:
  struct Branch {
    uint32_t taken;
    uint32_t bound;
  };

  std::vector<Branch> path_;
  size_t depth_ = 0;
};

}  // namespace odeon
