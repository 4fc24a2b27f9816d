#include "odeon/engine/chance.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>

namespace odeon {
namespace {

using ::testing::DoubleNear;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::Pair;

TEST(FastChance, IsSplitMix64) {
  // The high halves of its published first outputs for the seed 0.
  FastChance chance(uint64_t{0});
  for (const uint32_t half : {0xe220a839U, 0x6e789e6aU, 0x06c45d18U}) {
    EXPECT_EQ(chance.Below(1U << 31U), half >> 1U);
  }
}

TEST(KeyedChance, ADrawDependsOnItsSeedStreamAndCountAndOnNoOtherDraw) {
  constexpr uint32_t kBound = 1U << 31U;
  KeyedChance chance(DeriveSeed(1, "deal", 0));
  const uint32_t first = chance.Draw(7, 0, kBound);
  EXPECT_NE(chance.Draw(7, 1, kBound), first);
  EXPECT_NE(chance.Draw(8, 0, kBound), first);
  EXPECT_NE(KeyedChance(DeriveSeed(2, "deal", 0)).Draw(7, 0, kBound), first);
  EXPECT_EQ(chance.Draw(7, 0, kBound), first);
}

TEST(KeyedChance, RollsAFairDie) {
  KeyedChance chance(DeriveSeed(1, "dice", 0));
  std::array<double, 6> rolls{};
  for (uint32_t count = 0; count < 60'000; ++count) ++rolls.at(chance.Draw(0, count, 6));
  EXPECT_THAT(rolls, Each(DoubleNear(10'000, 400)));
}

TEST(Seeds, DifferByNumberPurposeAndIndexAndNeverRepeatAtRandom) {
  const std::set<Seed> seeds = {DeriveSeed(1, "a", 0), DeriveSeed(2, "a", 0), DeriveSeed(1, "b", 0),
                                DeriveSeed(1, "a", 1), RandomSeed(),          RandomSeed()};
  EXPECT_EQ(seeds.size(), 6);
  EXPECT_TRUE(seeds.contains(DeriveSeed(1, "a", 0)));
}

TEST(EnumeratingChance, ListsOutcomesWhoseLaterDrawsDependOnEarlierOnes) {
  EnumeratingChance chance;
  std::vector<std::pair<uint32_t, double>> outcomes;
  do {
    uint32_t outcome = chance.Draw(0, 0, 2);
    if (outcome == 1) outcome += chance.Draw(0, 1, 3);
    outcomes.emplace_back(outcome, chance.odds());
  } while (chance.NextOutcome());
  EXPECT_THAT(outcomes, ElementsAre(Pair(0, 2), Pair(1, 6), Pair(2, 6), Pair(3, 6)));
}

}  // namespace
}  // namespace odeon
