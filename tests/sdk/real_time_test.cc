// Ticks and open seats, as a controller meets them.

#include <atomic>

#include "eventually.h"
#include "sdk/served.h"

namespace odeon {
namespace {

using std::chrono::milliseconds;
using Ticking = ServedTest;

TEST_F(Ticking, AControllerThatIsSlowerThanTheTickIsNotCancelledAndItsAnswerCounts) {
  std::atomic<int> ticks = 0;
  const Entrant counter = Acting([&](const Seating&, Turn& turn) {
    ++ticks;
    return turn.view().Get("player", "beat", 1) == 1 ? turn.Resign() : turn.moves().front();
  });
  const Entrant slow = Acting([&](const Seating&, Turn& turn) {
    const int began = ticks;
    EXPECT_TRUE(Eventually([&] { return ticks > began + 3 || turn.cancelled(); }));
    return turn.moves().back();
  });
  const MatchResult result = Play({.game = "endless",
                                   .settings = {{"steps", "100000"}},
                                   .clock = Clock{.tick = milliseconds(5)}},
                                  {slow, counter})
                                 .at(0);
  EXPECT_EQ(result.reason, "seat 1 resigned");
}

TEST_F(Ticking, OnlyAGameWithADefaultActionCanAndOnlyWithoutOtherLimits) {
  const auto refused = [&](const std::string& game, const Clock& clock, const std::string& why) {
    EXPECT_THAT(TryPlay({.game = game, .clock = clock}, {First(), First()}),
                FailsWith(absl::StatusCode::kInvalidArgument, why));
  };
  refused("chess", {.tick = milliseconds(5)}, "cannot be played in real time");
  refused("skirmish", {.bank = milliseconds(900), .tick = milliseconds(5)}, "no bank");
  refused("skirmish", {.tick = std::chrono::microseconds(999)}, "at least a millisecond");
}

TEST_F(Ticking, SkirmishRunsOnATickAndRepeatsInLockstep) {
  const Entrant scripted = FindBot("scripted").value();
  const MatchOptions ticking{.game = "skirmish",
                             .settings = {{"turns", "20"}},
                             .count = 3,
                             .clock = Clock{.tick = milliseconds(2)}};
  for (const auto& [index, result] : Play(ticking, {scripted, Random(), Random()})) {
    EXPECT_EQ(result.end, MatchEnd::kFinished);
    EXPECT_EQ(result.steps, 20);
  }
  const MatchOptions seeded{.game = "skirmish", .count = 4, .seed = 1};
  EXPECT_EQ(DigestsOf(Play(seeded, {scripted, Random()})),
            DigestsOf(Play(seeded, {scripted, Random()}, 1)));
}

TEST_F(Ticking, AControllerThatLeavesStillHearsTheEnd) {
  const Entrant leaver = Acting([](const Seating&, Turn& turn) { return turn.Resign(); });
  const MatchResult result = Play({.game = "skirmish"}, {leaver, First()}).at(0);
  EXPECT_EQ(result.end, MatchEnd::kFinished);
  EXPECT_EQ(result.steps, 500);
}

}  // namespace
}  // namespace odeon
