#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "odeon/worlds/random.h"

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

// A cheap, predictable generator for playouts and bots.
class FastChance final : public Chance {
 public:
  explicit FastChance(uint64_t seed) : random_(seed) {}
  explicit FastChance(const Seed& seed);

  uint32_t Below(uint32_t bound) { return random_.Below(bound); }
  // A generator that goes its own way.
  FastChance Split() { return FastChance(random_.Next()); }

  uint32_t Draw(uint64_t /*stream*/, uint32_t /*count*/, uint32_t bound) override {
    return Below(bound);
  }

 private:
  Random random_;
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
