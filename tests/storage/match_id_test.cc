#include "odeon/storage/match_id.h"

#include <gtest/gtest.h>

namespace odeon {
namespace {

constexpr int64_t kNow = 0x0123456789ab;
constexpr uint64_t kAllOnes = ~uint64_t{0};

TEST(MatchId, SpellsTimeThenShardThenCounter) {
  const MatchId id = MatchId::After({}, kNow, 0xcd, 0x1122334455667788);
  EXPECT_EQ(id.text(), "0123456789abcd001122334455667788");
  EXPECT_EQ(id.unix_ms(), kNow);
  EXPECT_EQ(id.shard(), 0xcd);
}

TEST(MatchId, RisesWhenTheClockRunsStandsOrGoesBack) {
  const MatchId first = MatchId::After({}, kNow, 7, kAllOnes);
  for (const int64_t time : {kNow + 1, kNow, kNow - 1000}) {
    const MatchId next = MatchId::After(first, time, 7, 0);
    EXPECT_GT(next, first);
    EXPECT_GT(next.text(), first.text());
    EXPECT_EQ(next.shard(), 7);
    EXPECT_EQ(next.unix_ms(), std::max(time, kNow));
  }
}

TEST(MatchId, TheFirstHasItsShardEvenAtTimeZero) {
  EXPECT_EQ(MatchId::After({}, 0, 7, 0).shard(), 7);
}

TEST(MatchId, CountingCarriesButNotIntoTheShard) {
  const MatchId id = MatchId::After({}, kNow, 0xcd, kAllOnes);
  EXPECT_EQ(id.Plus(0), id);
  EXPECT_EQ(id.Plus(1).text(), "0123456789abcd010000000000000000");
  EXPECT_EQ(id.Plus(0xffffffff).text(), "0123456789abcd0100000000fffffffe");
}

TEST(MatchId, ReadsItsTextInEitherCase) {
  const MatchId id = MatchId::After({}, kNow, 0xcd, kAllOnes);
  EXPECT_EQ(MatchId::FromText(id.text()), id);
  EXPECT_EQ(MatchId::FromText("0123456789ABCD00FFFFFFFFFFFFFFFF"), id);
}

TEST(MatchId, RefusesAnyOtherText) {
  for (const size_t size : {0, 31, 33}) EXPECT_FALSE(MatchId::FromText(std::string(size, '0')));
  for (size_t at = 0; at < 32; ++at) {
    for (const char wrong : {'g', 'x', ' ', '-', '+', '\0', '\xff'}) {
      std::string text(32, '0');
      text[at] = wrong;
      EXPECT_FALSE(MatchId::FromText(text)) << text;
    }
  }
}

}  // namespace
}  // namespace odeon
