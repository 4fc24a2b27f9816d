#include <gmock/gmock.h>

#include <exception>
#include <string>

#include "runner/flaky_file_system.h"
#include "runner/simulation/scenario.h"

namespace odeon::simulation {
namespace {

using testing::HasSubstr;

constexpr uint64_t kSeedsInTest = 1000;

// Empty if it passes.
std::string FaultIn(const ScenarioOptions& options, Disk& disk, Tally& all) {
  try {
    all += Simulate(options, disk);
    return "";
  } catch (const std::exception& error) {
    return error.what();
  }
}

class Seeds : public testing::TestWithParam<uint64_t> {};

TEST_P(Seeds, BreakNoPromise) {
  Tally all;
  for (uint64_t seed = GetParam(); seed < GetParam() + kSeedsInTest; ++seed) {
    ASSERT_EQ(FaultIn({.seed = seed}, *MakeMemoryDisk(), all), "")
        << "make simulate SEEDS=1 FIRST=" << seed;
  }
  // The seeds reach what they are there for.
  for (const int64_t count :
       {all.crashes, all.finished, all.forfeits, all.aborts, all.late_answers, all.refusals}) {
    EXPECT_GT(count, 100);
  }
}

INSTANTIATE_TEST_SUITE_P(Simulator, Seeds, testing::Range<uint64_t>(0, 4000, kSeedsInTest));

TEST(Simulator, RepeatsASeedExactly) {
  const auto trace = [](uint64_t seed) {
    return Simulate({.seed = seed}, *MakeMemoryDisk()).trace;
  };
  for (uint64_t seed = 0; seed < 20; ++seed) {
    EXPECT_EQ(trace(seed), trace(seed));
    EXPECT_NE(trace(seed), trace(seed + 1));
  }
}

TEST(Simulator, CatchesAServerThatTellsBeforeItStores) {
  Tally all;
  int caught = 0;
  for (uint64_t seed = 0; seed < 100; ++seed) {
    caught += FaultIn({.seed = seed, .tells_before_storing = true}, *MakeMemoryDisk(), all).empty()
                  ? 0
                  : 1;
  }
  EXPECT_GT(caught, 10);
}

TEST(PowerCuts, LoseNothingOfTwoHundredAndFiftySixMatches) {
  for (uint64_t seed = 0; seed < 2; ++seed) {
    Tally tally;
    ASSERT_EQ(FaultIn({.seed = seed, .crowd = 256}, *MakeSqliteDisk(Sync::kFull), tally), "");
    EXPECT_EQ(tally.crashes_with_all_live, 20);
    EXPECT_EQ(tally.finished, 256);
    EXPECT_GT(tally.acknowledged, 25'000);
  }
}

TEST(PowerCuts, DoLoseMovesWithoutSyncing) {
  Tally tally;
  EXPECT_THAT(
      FaultIn({.crowd = 256}, *MakeSqliteDisk(Sync::kProcess), tally),
      testing::AnyOf(HasSubstr("an acknowledged move is lost"), HasSubstr("is about no seat")));
}

}  // namespace
}  // namespace odeon::simulation
