// Matches on a tick.

#include "runner/rig.h"
#include "services/harness/messages.h"

namespace odeon::simulation {
namespace {

using harness::Is;
using std::chrono_literals::operator""h;
using std::chrono_literals::operator""ms;
using std::chrono_literals::operator""s;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string Beating(int steps, const std::string& tick = "seconds: 1") {
  return "game: 'endless' settings {key: 'seats' value: '2'} settings {key: 'steps' value: '" +
         std::to_string(steps) + "'} clock {tick {" + tick + "}}";
}

void Beat(Rig& rig, int seat, int number, int beat) {
  rig.Send(seat, "act {decision: " + std::to_string(number) + " move: 'tick " +
                     std::to_string(beat) + "'}");
  rig.Pass(0ms);
}

std::string Shown(const Rig& rig) { return rig.LastPrompt(0).view().text(); }

TEST(RealTime, StepsComeWithTheTicksWhetherOrNotAnyoneAnswers) {
  Rig rig(Beating(5));
  rig.Take(0);
  rig.Pass(3s);
  EXPECT_EQ(rig.LastPrompt(0).decision(), 1);
  rig.Take(1);
  Beat(rig, 0, 1, 1);
  Beat(rig, 1, 1, 1);
  rig.Pass(990ms);
  EXPECT_EQ(rig.LastPrompt(0).decision(), 1);
  EXPECT_THAT(rig.Receipts(0), IsEmpty());
  rig.Pass(10ms);
  EXPECT_EQ(rig.LastPrompt(0).decision(), 2);
  EXPECT_EQ(rig.LastPrompt(0).time_left_micros(), 1'000'000);
  EXPECT_THAT(rig.Receipts(0), ElementsAre(Is("verdict: VERDICT_ACCEPTED decision: 1")));
  EXPECT_EQ(Shown(rig), "over no\nplayer 1: beat 1\nplayer 2: beat 1\n");
  rig.Pass(1s);
  EXPECT_EQ(Shown(rig), "over no\nplayer 1: beat 0\nplayer 2: beat 0\n");
  rig.Pass(3s);
  EXPECT_THAT(rig.Result(), Is("end: END_TRUNCATED returns: [0, 0] steps: 5"));
  EXPECT_TRUE(rig.freed());
}

TEST(RealTime, ATickTakesTheLatestAnswerAndNoneIsStale) {
  Rig rig(Beating(50));
  rig.TakeAll();
  rig.Pass(5s);
  // Numbers are the seat's own, whether behind its prompts or ahead of them.
  Beat(rig, 0, 2, 0);
  Beat(rig, 0, 70, 1);
  Beat(rig, 0, 70, 1);
  Beat(rig, 0, 69, 0);
  Beat(rig, 0, 71, 7);
  rig.Pass(1s);
  EXPECT_THAT(Shown(rig), HasSubstr("player 1: beat 1"));
  std::vector<std::pair<int, v1::Verdict>> verdicts;
  for (const v1::Receipt& each : rig.Receipts(0))
    verdicts.emplace_back(each.decision(), each.verdict());
  EXPECT_THAT(
      verdicts,
      ElementsAre(std::pair(2, v1::VERDICT_SUPERSEDED), std::pair(69, v1::VERDICT_SUPERSEDED),
                  std::pair(71, v1::VERDICT_MALFORMED), std::pair(70, v1::VERDICT_ACCEPTED)));
  Beat(rig, 0, 70, 1);
  rig.Pass(1s);
  EXPECT_THAT(Shown(rig), HasSubstr("player 1: beat 0"));
}

TEST(RealTime, TicksDoNotDriftThoughTheServerLooksOnlyNowAndThen) {
  Rig rig(Beating(1000, "nanos: 16667000"));
  rig.TakeAll();
  rig.Pass(10'010ms);
  EXPECT_EQ(rig.LastPrompt(0).decision(), 1 + 600);
}

TEST(RealTime, WhereTheFirstAnswerTakesTheStepTheOthersAreTold) {
  Rig rig("game: 'coffee_shop' clock {tick {seconds: 1}}");
  rig.TakeAll();
  rig.Send(1, "act {decision: 1 move: 'order latte 1'}");
  rig.Pass(100ms);
  rig.Send(0, "act {decision: 1 move: 'order espresso 1'}");
  rig.Pass(900ms);
  EXPECT_EQ(rig.Receipts(1).at(0).verdict(), v1::VERDICT_ACCEPTED);
  EXPECT_EQ(rig.Receipts(0).at(0).verdict(), v1::VERDICT_SUPERSEDED);
  rig.Pass(11s);
  EXPECT_EQ(rig.Result().steps(), 12);
}

TEST(RealTime, AGamesOwnPaceIsKeptToTheMicrosecondThoughItsTickIsRounded) {
  Rig rig("game: 'paced' clock {real_time: true}");
  rig.TakeAll();
  // A tick of 16,667 us would be 4 ms late by then.
  rig.Pass(200s);
  EXPECT_EQ(rig.LastPrompt(0).decision(), 12'001);
  EXPECT_EQ(rig.LastPrompt(0).time_left_micros(), 16'666);
  rig.Crash(1h);
  rig.TakeAll();
  rig.Pass(1s);
  EXPECT_EQ(rig.LastPrompt(0).decision(), 12'061);
}

TEST(RealTime, AMatchWhoseStepsAreSlowCatchesUpByOneTickARound) {
  Rig rig(Beating(50, "nanos: 10000000"), {}, /*catches_up_at_once=*/false);
  rig.TakeAll();
  rig.Freeze(50ms);
  // Passing no time is two rounds.
  for (const int decision : {3, 5, 6, 6}) {
    rig.Pass(0ms);
    EXPECT_EQ(rig.LastPrompt(0).decision(), decision);
  }
}

TEST(RealTime, NoTickIsOwedForTheTimeThatTheServerWasDown) {
  Rig rig(Beating(50));
  rig.TakeAll();
  rig.Pass(3s);
  rig.Crash(1h);
  rig.TakeAll();
  EXPECT_EQ(rig.LastPrompt(0).decision(), 4);
  rig.Pass(1s);
  EXPECT_EQ(rig.LastPrompt(0).decision(), 5);
}

TEST(RealTime, TicksRunOnlyALittleAheadOfAStalledCommitAndShowNothingOfIt) {
  Rig rig(Beating(1000, "nanos: 10000000"));
  rig.TakeAll();
  rig.Pass(5s, [](SimulatedServer& server) {
    server.RunWorker(0);
    server.BeginCommit();
  });
  EXPECT_EQ(rig.LastPrompt(0).decision(), 1);
  rig.Pass(0ms);
  EXPECT_GT(rig.LastPrompt(0).decision(), 1);
  EXPECT_LT(rig.LastPrompt(0).decision(), 12);
}

TEST(RealTime, AMatchGoesOnWithoutOneSeatAndIsAbandonedByAll) {
  Rig rig(Beating(1000), {.abandon_millis = 10'000});
  rig.TakeAll();
  rig.Drop(1);
  rig.Pass(30s);
  EXPECT_EQ(rig.LastPrompt(0).decision(), 31);
  rig.Drop(0);
  rig.Pass(11s);
  EXPECT_EQ(rig.Result().reason(), "the match was abandoned");
}

}  // namespace
}  // namespace odeon::simulation
