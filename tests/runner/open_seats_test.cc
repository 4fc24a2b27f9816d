// Seats that are taken and left during play.

#include "runner/rig.h"
#include "services/harness/messages.h"

namespace odeon::simulation {
namespace {

using std::chrono_literals::operator""ms;
using std::chrono_literals::operator""s;
using testing::HasSubstr;

std::string Skirmish(const std::string& start, const std::string& more = "") {
  return "game: 'skirmish' settings {key: 'seats' value: '3'} settings {key: 'turns' value: '4'} "
         "settings {key: 'start' value: '" +
         start + "'} " + more;
}

// The turn that the seat was last prompted in, or -1.
int TurnOf(const Rig& rig, int seat) {
  const v1::Prompt prompt = rig.LastPrompt(seat);
  return prompt.has_view() ? prompt.view().entities(0).attributes(6).integer() : -1;
}

void Resign(Rig& rig, int seat) {
  rig.Send(seat, "resign {}");
  rig.Pass(0ms);
}

TEST(OpenSeats, AnEmptyMatchWaitsAndEachNewcomerJoinsAfterTheTurnUnderWay) {
  Rig rig(Skirmish("empty"));
  rig.Pass(100s);
  EXPECT_TRUE(rig.live());
  rig.Take(1);
  EXPECT_EQ(TurnOf(rig, 1), 0);
  rig.Act(1, "wait");
  rig.Take(0);
  EXPECT_EQ(TurnOf(rig, 0), -1);
  rig.Act(1, "wait");
  EXPECT_EQ(TurnOf(rig, 0), 2);
  for (int turn = 2; turn < 4; ++turn) {
    rig.Act(1, "wait");
    EXPECT_EQ(TurnOf(rig, 1), turn);
    rig.Act(0, "wait");
  }
  EXPECT_EQ(rig.Result().end(), v1::END_FINISHED);
}

TEST(OpenSeats, OneWhoResignsOnlyLeavesAndMayComeBack) {
  Rig rig(Skirmish("seated"));
  rig.TakeAll();
  rig.Act(0, "wait");
  rig.Act(1, "wait");
  Resign(rig, 2);
  EXPECT_EQ(TurnOf(rig, 0), 1);
  EXPECT_EQ(TurnOf(rig, 2), 0);
  EXPECT_THAT(rig.Told(2).back().update().view().text(), HasSubstr("presence out"));
  rig.Take(2);
  rig.Act(0, "wait");
  rig.Act(1, "wait");
  EXPECT_EQ(TurnOf(rig, 2), 2);
  for (const int seat : {0, 1, 2}) Resign(rig, seat);
  EXPECT_EQ(rig.Result().end(), v1::END_FINISHED);
  EXPECT_TRUE(rig.freed());
}

TEST(OpenSeats, OneWhoIsAwayWaitsWhileTheOthersPlayOn) {
  Rig rig(Skirmish("seated"));
  rig.TakeAll();
  rig.Drop(2);
  rig.Act(0, "wait");
  rig.Pass(1s);
  EXPECT_EQ(TurnOf(rig, 0), 0);
  rig.Act(1, "wait");
  rig.Pass(40ms);
  EXPECT_EQ(TurnOf(rig, 0), 1);
  rig.Take(2);
  EXPECT_EQ(TurnOf(rig, 2), 1);
}

TEST(OpenSeats, NoTurnPassesWhileAllAreAwayAndThenTheMatchIsAbandoned) {
  Rig rig(Skirmish("empty"), {.abandon_millis = 10'000});
  rig.Take(0);
  rig.Drop(0);
  rig.Pass(9s);
  rig.Take(0);
  EXPECT_EQ(TurnOf(rig, 0), 0);
  rig.Drop(0);
  rig.Pass(11s);
  EXPECT_EQ(rig.Result().reason(), "the match was abandoned");
}

TEST(OpenSeats, OneWhoIsLateWaitsAndForfeitsNothing) {
  Rig rig(Skirmish("seated", "clock {move_time {seconds: 1}}"));
  rig.TakeAll();
  rig.Pass(5s);
  EXPECT_EQ(rig.Result().end(), v1::END_FINISHED);
}

TEST(OpenSeats, AJoinThatIsStillToComeOutlastsACrash) {
  Rig rig(Skirmish("empty"));
  rig.Take(0);
  rig.Take(1);
  rig.Crash(1s);
  rig.Take(0);
  rig.Act(0, "wait");
  rig.Take(1);
  EXPECT_EQ(TurnOf(rig, 1), 1);
}

TEST(OpenSeats, OnATickThePlayStartsWithTheFirstToCome) {
  Rig rig(Skirmish("empty", "clock {tick {seconds: 2}}"));
  rig.Pass(7s);
  rig.Take(2);
  rig.Pass(3s);
  rig.Take(0);
  rig.Pass(1s);
  EXPECT_EQ(TurnOf(rig, 0), 2);
  rig.Send(2, "act {decision: 9 move: 'move north'}");
  Resign(rig, 2);
  rig.Pass(4s);
  EXPECT_EQ(rig.Result().end(), v1::END_FINISHED);
}

}  // namespace
}  // namespace odeon::simulation
