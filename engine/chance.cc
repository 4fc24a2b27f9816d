#include "odeon/engine/chance.h"

#include <sodium.h>

#include <bit>
#include <stdexcept>

namespace odeon {

Seed RandomSeed() {
  static const int started = sodium_init();
  if (started < 0) throw std::runtime_error("the system's random source is unavailable");
  Seed seed;
  randombytes_buf(seed.data(), seed.size());
  return seed;
}

Seed DeriveSeed(uint64_t number, std::string_view purpose, uint64_t index) {
  const auto key = std::bit_cast<Seed>(std::array<uint64_t, 2>{number, index});
  Seed seed;
  crypto_shorthash_siphashx24(seed.data(), reinterpret_cast<const uint8_t*>(purpose.data()),
                              purpose.size(), key.data());
  return seed;
}

Seed SeedOfDeal(uint64_t number, std::string_view game, uint64_t index) {
  return DeriveSeed(number, "deal of " + std::string(game), index);
}

uint32_t KeyedChance::Draw(uint64_t stream, uint32_t count, uint32_t bound) {
  const auto input = std::bit_cast<std::array<uint8_t, 16>>(std::array<uint64_t, 2>{stream, count});
  std::array<uint8_t, 8> bits{};
  crypto_shorthash_siphash24(bits.data(), input.data(), input.size(), seed_.data());
  return Random::Scale(std::bit_cast<uint64_t>(bits), bound);
}

FastChance::FastChance(const Seed& seed)
    : random_(std::bit_cast<std::array<uint64_t, 2>>(seed)[0]) {}

uint32_t EnumeratingChance::Draw(uint64_t /*stream*/, uint32_t /*count*/, uint32_t bound) {
  if (depth_ == path_.size()) path_.push_back({0, bound});
  return path_[depth_++].taken;
}

double EnumeratingChance::odds() const {
  double odds = 1;
  for (const Branch& branch : path_) odds *= branch.bound;
  return odds;
}

bool EnumeratingChance::NextOutcome() {
  depth_ = 0;
  while (!path_.empty() && ++path_.back().taken == path_.back().bound) path_.pop_back();
  return !path_.empty();
}

}  // namespace odeon
