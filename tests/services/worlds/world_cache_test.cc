#include "odeon/services/worlds/world_cache.h"

#include <gmock/gmock.h>

#include <atomic>
#include <future>

#include "eventually.h"

namespace odeon::hosting {
namespace {

using Level = std::shared_ptr<const World>;
using testing::HasSubstr;
using testing::ThrowsMessage;

class Cache : public testing::Test {
 protected:
  // A little under a MiB.
  Level Make(const WorldCache::Loading& loading) {
    ++loads;
    auto level = std::make_shared<const World>(1000, 1000, std::vector<Tile>(1'000'000));
    loading.reserve(level->bytes());
    return level;
  }

  Level Get(int level) {
    return cache.Get({"digest", level}, [&](const auto& loading) { return Make(loading); }, {});
  }

  Limits limits{.world_cache_bytes = 2 * kMiB};
  Budget budget{limits};
  std::atomic<int64_t> bytes = 0;
  std::atomic<int> loads = 0;
  WorldCache cache{limits, budget, [this](int64_t size) { bytes = size; }};
};

TEST_F(Cache, TheLevelThatWasUsedLongestAgoMakesRoom) {
  for (const int level : {1, 2, 1, 3, 1}) Get(level);
  EXPECT_EQ(loads, 3);
  const int64_t each = Get(2)->bytes();
  EXPECT_EQ(loads, 4);
  EXPECT_EQ(bytes, 2 * each);
  EXPECT_EQ(budget.bytes(), Budget::kBaseBytes + 2 * each);
}

TEST_F(Cache, LevelsInUseStayAndOneThatDoesNotFitBesideThemIsRefused) {
  const Level first = Get(1);
  for (const int level : {2, 3, 4}) Get(level);
  EXPECT_EQ(Get(1), first);
  Level second = Get(2);
  EXPECT_THAT([&] { Get(3); }, ThrowsMessage<WorldError>(HasSubstr("world cache of 2 MiB")));
  second.reset();
  EXPECT_NO_THROW(Get(3));
}

TEST_F(Cache, ALevelThatDoesNotFitTheMemoryBudgetIsRefusedByThat) {
  budget.Charge(limits.memory_bytes - budget.bytes() - kMiB);
  Get(1);
  const Level second = Get(2);
  EXPECT_EQ(bytes, second->bytes());
  EXPECT_THAT([&] { Get(3); }, ThrowsMessage<WorldError>(HasSubstr("memory budget of 1024 MiB")));
}

TEST_F(Cache, LevelsThatNobodyHoldsAreShedOnceMemoryIsShort) {
  const Level held = Get(1);
  Get(2);
  cache.Shed();
  EXPECT_EQ(bytes, 2 * held->bytes());
  budget.Charge(limits.memory_bytes / 4 * 3);
  cache.Shed();
  EXPECT_EQ(bytes, held->bytes());
}

TEST_F(Cache, ALoadGoesOnForWhoeverStillWaits) {
  std::atomic<bool> begun = false;
  std::atomic<bool> joined = false;
  std::atomic<bool> first_leaves = false;
  const WorldCache::Load load = [&](const WorldCache::Loading& loading) {
    loading.report(1, 2);
    begun = true;
    EXPECT_TRUE(Eventually([&] { return joined.load(); }));
    first_leaves = true;
    EXPECT_FALSE(loading.cancelled());
    return Make(loading);
  };
  auto first = std::async(std::launch::async, [&] {
    return cache.Get({"digest", 1}, load, [&] { return first_leaves.load(); });
  });
  ASSERT_TRUE(Eventually([&] { return begun.load(); }));
  const Level second = cache.Get({"digest", 1}, load, {}, [&](int64_t, int64_t) { joined = true; });
  EXPECT_EQ(first.get(), second);
  EXPECT_EQ(loads, 1);
}

TEST_F(Cache, ALoadThatFailsLeavesNothingBehind) {
  const auto failing = [&](const WorldCache::Loading& loading) -> Level {
    loading.reserve(kMiB);
    throw WorldError("no");
  };
  EXPECT_THROW(cache.Get({"digest", 1}, failing, {}), WorldError);
  EXPECT_EQ(budget.bytes(), Budget::kBaseBytes);
  EXPECT_NE(Get(1), nullptr);
}

}  // namespace
}  // namespace odeon::hosting
