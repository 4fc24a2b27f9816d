// Clocks, lateness and resignation, to the microsecond.

#include <algorithm>
#include <array>

#include "runner/rig.h"
#include "services/harness/messages.h"

namespace odeon::simulation {
namespace {

using harness::Is;
using harness::IsRefusal;
using std::chrono_literals::operator""h;
using std::chrono_literals::operator""ms;
using std::chrono_literals::operator""s;
using std::chrono_literals::operator""us;
using testing::ElementsAre;
using testing::SizeIs;

const std::string a_second_a_move = "game: 'tic_tac_toe' clock {move_time {seconds: 1}}";
const std::string with_a_bank =
    "game: 'tic_tac_toe' clock {bank {seconds: 10} increment {nanos: 100000000}}";
const std::string bidding = "game: 'goofspiel' clock {move_time {seconds: 1}}";
// Enough for a timer that is due to fire.
constexpr auto kMoment = 40ms;

TEST(Clocks, ABankIsChargedFromDispatchToArrivalAndGainsItsIncrement) {
  Rig rig(with_a_bank);
  rig.TakeAll();
  EXPECT_EQ(rig.LastPrompt(0).time_left_micros(), 10'000'000);
  rig.Pass(2500ms);
  EXPECT_EQ(rig.Act(0, "5").charged_micros(), 2'500'000);
  EXPECT_EQ(rig.LastPrompt(1).bank_micros(), 10'000'000);
  rig.Pass(9s);
  rig.Act(1, "1");
  EXPECT_EQ(rig.LastPrompt(0).bank_micros(), 7'600'000);
  rig.Act(0, "2");
  EXPECT_EQ(rig.LastPrompt(1).bank_micros(), 1'100'000);
  rig.Pass(1100ms + kMoment);
  EXPECT_THAT(rig.Result(), Is("end: END_FORFEIT reason: 'seat 1 ran out of time' returns: [1, -1] "
                               "steps: 3 forfeited_seats: 1"));
}

TEST(Clocks, TheLimitOnAMoveHoldsWithinALargerBank) {
  Rig rig("game: 'tic_tac_toe' clock {bank {seconds: 10} move_time {seconds: 2}}");
  rig.TakeAll();
  EXPECT_EQ(rig.LastPrompt(0).time_left_micros(), 2'000'000);
  rig.Pass(2s);
  EXPECT_EQ(rig.Act(0, "5").verdict(), v1::VERDICT_ACCEPTED);
  rig.Pass(2s + 1us);
  EXPECT_THAT(rig.Act(1, "1"), IsRefusal(v1::VERDICT_STALE, "has run out"));
}

TEST(Clocks, AnIllegalMoveLeavesTheDeadlineWhereItIs) {
  Rig rig(a_second_a_move);
  rig.TakeAll();
  rig.Act(0, "5");
  rig.Pass(900ms);
  EXPECT_EQ(rig.Act(1, "5").verdict(), v1::VERDICT_ILLEGAL);
  rig.Pass(100ms + kMoment);
  EXPECT_THAT(rig.Result().forfeited_seats(), ElementsAre(1));
}

TEST(Clocks, ASilentSeatIsTimedOutAndToldSo) {
  Rig rig(a_second_a_move);
  rig.TakeAll();
  rig.Pass(1s);
  EXPECT_TRUE(rig.live());
  rig.Pass(kMoment);
  for (const int seat : {0, 1}) {
    EXPECT_THAT(rig.Told(seat).back().ended(),
                Is("end: END_FORFEIT reason: 'seat 0 ran out of time' returns: [-1, 1]"));
  }
  EXPECT_TRUE(rig.freed());
}

TEST(Clocks, ASeatThatNeverComesForfeitsThoughItIsNotItsTurn) {
  Rig rig("game: 'tic_tac_toe' clock {join_time {seconds: 5}}");
  rig.Take(0);
  rig.Pass(5s);
  EXPECT_TRUE(rig.live());
  rig.Pass(kMoment);
  EXPECT_THAT(rig.Result(), Is("end: END_FORFEIT reason: 'seat 1 did not come' returns: [1, -1] "
                               "forfeited_seats: 1 absent_seats: 1"));
}

TEST(Clocks, ASeatsOwnTimesReplaceAllOfTheMatchsAlsoAfterACrash) {
  Rig rig(
      "game: 'tic_tac_toe' clock {move_time {seconds: 1}} seats {} "
      "seats {clock {bank {seconds: 10} increment {seconds: 2}}}");
  rig.TakeAll();
  const std::string rest = " join_time {seconds: 60} lateness: LATENESS_FORFEIT";
  EXPECT_THAT(rig.Told(0).front().seated().clock(), Is("move_time {seconds: 1}" + rest));
  EXPECT_THAT(rig.Told(1).front().seated().clock(),
              Is("bank {seconds: 10} increment {seconds: 2}" + rest));
  EXPECT_EQ(rig.LastPrompt(0).time_left_micros(), 1'000'000);
  EXPECT_FALSE(rig.LastPrompt(0).has_bank_micros());
  rig.Act(0, "5");
  rig.Pass(7s);
  EXPECT_EQ(rig.Act(1, "1").verdict(), v1::VERDICT_ACCEPTED);
  rig.Crash(1s);
  rig.TakeAll();
  rig.Act(0, "2");
  EXPECT_EQ(rig.LastPrompt(1).time_left_micros(), 5'000'000);
  rig.Pass(5s);
  EXPECT_TRUE(rig.live());
  rig.Pass(kMoment);
  EXPECT_EQ(rig.Result().reason(), "seat 1 ran out of time");
}

TEST(Clocks, AnOpeningCostsNothingAndEarnsNothing) {
  Rig rig(with_a_bank + " opening: ['5', '1', '2']");
  rig.Pass(20s);
  rig.TakeAll();
  EXPECT_EQ(rig.LastPrompt(1).bank_micros(), 10'000'000);
  rig.Act(1, "8");
  EXPECT_EQ(rig.LastPrompt(0).bank_micros(), 10'000'000);
}

TEST(Clocks, WaitingToJoinCostsNoThinkingTime) {
  Rig rig(a_second_a_move);
  rig.Pass(30s);
  rig.TakeAll();
  EXPECT_EQ(rig.Act(0, "5").charged_micros(), 0);
}

TEST(Reconnect, TheClockRunsOnAndThePromptSaysWhatIsLeft) {
  Rig rig(a_second_a_move);
  rig.TakeAll();
  rig.Drop(0);
  rig.Pass(700ms);
  rig.Take(0);
  EXPECT_EQ(rig.LastPrompt(0).time_left_micros(), 300'000);
  EXPECT_EQ(rig.Act(0, "5").charged_micros(), 700'000);
}

TEST(Reconnect, AfterAWrongTokenTheRightOneStillWorks) {
  Rig rig(a_second_a_move);
  rig.TakeAll();
  rig.Drop(0);
  rig.SendTake(0, "seat_wrong");
  rig.Pass(500ms);
  EXPECT_THAT(rig.Receipts(0), ElementsAre(IsRefusal(v1::VERDICT_BAD_TOKEN)));
  rig.Take(0);
  EXPECT_EQ(rig.Act(0, "5").verdict(), v1::VERDICT_ACCEPTED);
}

TEST(Reconnect, WrongTokenLeavesTheDeadlineRunning) {
  Rig rig(a_second_a_move);
  rig.TakeAll();
  rig.Drop(0);
  rig.Pass(900ms);
  rig.SendTake(0, "seat_wrong");
  rig.Pass(100ms + kMoment);
  EXPECT_THAT(rig.Result().forfeited_seats(), ElementsAre(0));
  EXPECT_TRUE(rig.freed());
}

TEST(Races, MoveDeadlineAndResignationGiveOneResultAndEveryAnswer) {
  for (const Micros wait : {999'999us, 1'000'000us, 1'000'001us, 1'015'000us, 1'030'000us}) {
    std::array order = {0, 1, 2};
    do {
      Rig rig(a_second_a_move);
      rig.TakeAll();
      rig.Pass(wait);
      for (const int event : order) {
        if (event == 0) rig.Send(0, "act {decision: 1 move: '5'}");
        if (event == 1) rig.Send(1, "resign {}");
        if (event == 2) rig.Pass(0us);
      }
      rig.Pass(2s);
      ASSERT_THAT(rig.Result().forfeited_seats(), SizeIs(1));
      for (const int seat : {0, 1}) {
        ASSERT_THAT(rig.Receipts(seat), SizeIs(1));
        EXPECT_EQ(std::ranges::count_if(rig.Told(seat), &v1::Notice::has_ended), 1);
      }
      const auto accepted = [&](int seat) {
        return rig.Receipts(seat)[0].verdict() == v1::VERDICT_ACCEPTED;
      };
      EXPECT_EQ(accepted(0), rig.Result().steps() == 1);
      EXPECT_EQ(accepted(1), rig.Result().reason() == "seat 1 resigned");
      EXPECT_FALSE(accepted(0) && wait > 1s);
    } while (std::ranges::next_permutation(order).found);
  }
}

TEST(Stalls, ATimelyMoveStandsThoughTheWorkerAndThenTheStoreStall) {
  Rig rig(a_second_a_move);
  rig.TakeAll();
  rig.Pass(990ms);
  rig.Send(0, "act {decision: 1 move: '5'}");
  rig.Freeze(60s);
  rig.Pass(60s, [](SimulatedServer& server) {
    server.RunWorker(0);
    server.BeginCommit();
  });
  rig.Pass(0us);
  EXPECT_THAT(rig.Receipts(0),
              ElementsAre(Is("verdict: VERDICT_ACCEPTED decision: 1 charged_micros: 990000")));
  rig.Pass(1s);
  EXPECT_EQ(rig.Act(1, "1").charged_micros(), 1'000'000);
}

TEST(Stalls, AFrozenServerChargesAThinkingSeatATenthOfASecondAtMost) {
  Rig rig(a_second_a_move);
  rig.TakeAll();
  rig.Freeze(1h);
  rig.Pass(0us);
  EXPECT_THAT(rig.Act(0, "5"), Is("verdict: VERDICT_ACCEPTED decision: 1 charged_micros: 100000"));
}

TEST(Stalls, AStoreThatIsStuckOnOneSeatsMovePausesTheOthersClock) {
  Rig rig(bidding);
  rig.TakeAll();
  rig.Send(0, "act {decision: 1 move: '1'}");
  rig.Pass(60s, [](SimulatedServer& server) {
    server.RunWorker(0);
    server.BeginCommit();
  });
  EXPECT_THAT(rig.Act(1, "2"), Is("verdict: VERDICT_ACCEPTED decision: 1 charged_micros: 50000"));
}

TEST(Restart, KeepsTheBanksAndChargesNobodyForTheDowntime) {
  Rig rig(with_a_bank);
  rig.TakeAll();
  rig.Pass(4s);
  rig.Act(0, "5");
  rig.Pass(1s);
  rig.Act(1, "1");
  rig.Crash(24h);
  rig.Pass(20s);
  rig.TakeAll();
  EXPECT_EQ(rig.LastPrompt(0).bank_micros(), 6'100'000);
  EXPECT_EQ(rig.Act(0, "2").charged_micros(), 0);
  rig.Pass(9100ms + kMoment);
  EXPECT_THAT(rig.Result().forfeited_seats(), ElementsAre(1));
}

TEST(Restart, ASeatThatDoesNotComeBackForfeits) {
  Rig rig("game: 'tic_tac_toe' clock {move_time {seconds: 1} join_time {seconds: 1}}");
  rig.TakeAll();
  rig.Crash(1s);
  rig.Take(1);
  rig.Pass(30s);
  EXPECT_TRUE(rig.live());
  rig.Pass(kMoment);
  EXPECT_EQ(rig.Result().reason(), "seat 0 did not come");
}

TEST(Restart, ASeatThatHasPlayedIsNotAbsentThoughItDoesNotComeBack) {
  Rig rig(a_second_a_move + " opening: ['5', '1']");
  rig.Take(0);
  rig.Act(0, "2");
  rig.Crash(1s);
  rig.Pass(60s + kMoment);
  EXPECT_THAT(rig.Result().forfeited_seats(), ElementsAre(0, 1));
  EXPECT_THAT(rig.Result().absent_seats(), ElementsAre(1));
}

TEST(Lateness, OnlyTheLateSeatPays) {
  for (const int late : {0, 1}) {
    Rig rig(bidding);
    rig.TakeAll();
    rig.Act(1 - late, "3");
    rig.Pass(10s);
    EXPECT_THAT(rig.Result().forfeited_seats(), ElementsAre(late));
    EXPECT_EQ(rig.Result().returns(1 - late), 1);
  }
}

TEST(Lateness, WhereAllAreLateAllForfeitWhoeverCameFirst) {
  for (const int first : {0, 1}) {
    Rig rig(bidding);
    rig.Take(first);
    rig.Pass(500ms);
    rig.Take(1 - first);
    rig.Pass(10s);
    EXPECT_THAT(rig.Result(), Is("end: END_FORFEIT reason: 'seats 0, 1 ran out of time' returns: "
                                 "[-1, -1] forfeited_seats: [0, 1]"));
  }
}

TEST(Lateness, TheDefaultActionIsPlayedAndTheOthersKeepTheirBanks) {
  Rig rig(
      "game: 'scramble' clock {bank {seconds: 5} move_time {seconds: 1} lateness: "
      "LATENESS_DEFAULT_ACTION}");
  rig.TakeAll();
  for (const int seat : {0, 1, 3}) rig.Act(seat, "rest");
  rig.Pass(1s + kMoment);
  for (const int seat : {0, 1, 2, 3}) {
    EXPECT_EQ(rig.LastPrompt(seat).decision(), 2);
    EXPECT_EQ(rig.LastPrompt(seat).bank_micros(), seat == 2 ? 4'000'000 : 5'000'000);
  }
  rig.Send(2, "act {decision: 1 move: 'rest'}");
  rig.Pass(10s);
  EXPECT_THAT(rig.Receipts(2), ElementsAre(IsRefusal(v1::VERDICT_STALE)));
  EXPECT_EQ(rig.Result().end(), v1::END_FINISHED);
}

TEST(Lateness, SeatsThatNeverComeHaveTheirDefaultsPlayedToTheEnd) {
  Rig rig(
      "game: 'scramble' clock {move_time {seconds: 1} join_time {seconds: 1} lateness: "
      "LATENESS_DEFAULT_ACTION}");
  rig.Pass(6s);
  EXPECT_EQ(rig.Result().end(), v1::END_FINISHED);
}

TEST(Quitting, OneOfFourRanksLastAndTheOthersAreAlike) {
  for (int quitter = 0; quitter < 4; ++quitter) {
    for (const bool resigns : {true, false}) {
      Rig rig(bidding + " seats {} seats {} seats {} seats {}");
      rig.TakeAll();
      // It quits while it leads.
      for (int seat = 0; seat < 4; ++seat) rig.Act(seat, seat == quitter ? "13" : "1");
      for (int seat = 0; seat < 4; ++seat) {
        if (seat != quitter) rig.Act(seat, "2");
      }
      resigns ? rig.Send(quitter, "resign {}") : rig.Drop(quitter);
      rig.Pass(2s);
      const v1::Result result = rig.Result();
      ASSERT_THAT(result.forfeited_seats(), ElementsAre(quitter));
      for (int seat = 0; seat < 4; ++seat)
        EXPECT_EQ(result.returns(seat), seat == quitter ? -1 : 1);
    }
  }
}

TEST(Quitting, GainsATeamNothing) {
  Rig rig("game: 'scramble'");
  rig.TakeAll();
  rig.Send(2, "resign {}");
  rig.Pass(0us);
  const v1::Result result = rig.Result();
  EXPECT_EQ(result.returns(0), result.returns(2));
  EXPECT_EQ(result.returns(1), result.returns(3));
  EXPECT_LT(result.returns(0), result.returns(1));
}

TEST(Abandonment, EndsAMatchWithoutAClockOnceTheSeatToActHasLongBeenAway) {
  Rig rig("game: 'tic_tac_toe'", {.abandon_millis = 5000});
  rig.Take(0);
  rig.Pass(20s);
  rig.Drop(0);
  rig.Pass(4s);
  rig.Take(0);
  rig.Act(0, "5");
  rig.Pass(5s);
  EXPECT_TRUE(rig.live());
  rig.Pass(kMoment);
  EXPECT_THAT(rig.Result(),
              Is("end: END_ABORTED reason: 'the match was abandoned' returns: [0, 0] steps: 1"));
  EXPECT_TRUE(rig.freed());
}

}  // namespace
}  // namespace odeon::simulation
