// The server's bots beside clocks, ticks and seats that come and go.

#include "runner/rig.h"
#include "services/harness/messages.h"

namespace odeon::simulation {
namespace {

using harness::Is;
using std::chrono_literals::operator""ms;
using std::chrono_literals::operator""s;
using testing::HasSubstr;

constexpr hosting::Limits kImpatient{.abandon_millis = 5'000};

std::string AgainstFirst(const std::string& more = "") {
  return "game: 'tic_tac_toe' seats {bot: 'first'} seats {} " + more;
}

std::string Beating(const std::string& more) {
  return "game: 'endless' settings {key: 'steps' value: '1000'} seats {} seats {bot: 'random'} " +
         more;
}

std::string BotsSkirmish(const std::string& start, const std::string& seats) {
  return "game: 'skirmish' settings {key: 'turns' value: '4'} settings {key: 'start' value: '" +
         start + "'} " + seats;
}

void AllButTheBots(SimulatedServer& server) {
  server.RunWorker(0);
  server.BeginCommit();
  server.FinishCommit();
}

TEST(ServerBots, WaitForTheOtherSeatsAndAreAbandonedIfNoneComes) {
  Rig rig(AgainstFirst(), kImpatient);
  rig.Pass(4s);
  EXPECT_TRUE(rig.live());
  rig.Pass(2s);
  EXPECT_THAT(rig.Result(),
              Is("end: END_ABORTED reason: 'the match was abandoned' returns: [0, 0]"));
  EXPECT_TRUE(rig.freed());
}

TEST(ServerBots, WinAgainstASeatThatDoesNotComeOrIsLate) {
  Rig absent(AgainstFirst("clock {join_time {seconds: 2}}"));
  absent.Pass(3s);
  EXPECT_EQ(absent.Result().reason(), "seat 1 did not come");
  Rig silent(AgainstFirst("clock {move_time {seconds: 2}}"));
  silent.Take(1);
  silent.Pass(3s);
  EXPECT_THAT(silent.Result(), Is("end: END_FORFEIT reason: 'seat 1 ran out of time' "
                                  "returns: [1, -1] steps: 1 forfeited_seats: 1"));
}

TEST(ServerBots, AreNeitherLateNorAwayHoweverLongTheyWaitForAThread) {
  for (const char* clock : {"", "clock {move_time {seconds: 1} bank {seconds: 2}}",
                            "clock {move_time {seconds: 1} lateness: LATENESS_DEFAULT_ACTION}"}) {
    Rig rig(Beating(clock), kImpatient);
    rig.SendTake(0, rig.token(0));
    rig.Pass(0ms, AllButTheBots);
    rig.Send(0, "act {decision: 1 move: 'tick 1'}");
    rig.Pass(20s, AllButTheBots);
    EXPECT_TRUE(rig.live()) << clock;
    EXPECT_EQ(rig.LastPrompt(0).decision(), 1);
    rig.Pass(0ms);
    EXPECT_EQ(rig.LastPrompt(0).decision(), 2);
  }
}

TEST(ServerBots, PlayOnWithTheDefaultsOfASeatThatNeverCame) {
  Rig rig(
      "game: 'endless' seats {} seats {bot: 'random'} clock {join_time {seconds: 1} "
      "move_time {seconds: 1} lateness: LATENESS_DEFAULT_ACTION}");
  rig.Pass(30s);
  EXPECT_THAT(rig.Result(), Is("end: END_TRUNCATED returns: [0, 0] steps: 20"));
}

TEST(ServerBots, ThinkAgainAboutAMoveThatACrashLost) {
  Rig rig(AgainstFirst());
  rig.Take(1);
  rig.Send(1, "act {decision: 1 move: '5'}");
  rig.Pass(0ms, AllButTheBots);
  rig.Crash(1s);
  rig.Take(1);
  EXPECT_THAT(rig.LastPrompt(1).view().text(), HasSubstr("X X 3\n4 O 6\n"));
  rig.Act(1, "9");
  EXPECT_THAT(rig.Result(), Is("end: END_FINISHED returns: [1, -1] steps: 5"));
  EXPECT_TRUE(rig.freed());
}

TEST(ServerBots, InRealTimeAnswerEachTickAndHoldUpNone) {
  Rig rig(Beating("clock {tick {seconds: 1}}"));
  rig.Take(0);
  const auto beats = [&](const std::function<void(SimulatedServer&)>& part) {
    int count = 0;
    for (int tick = 0; tick < 40; ++tick) {
      rig.Pass(1s, part);
      count += harness::ValueIn(rig.LastPrompt(0).view(), "player 2", "beat") == "1" ? 1 : 0;
    }
    return count;
  };
  EXPECT_THAT(beats(&SimulatedServer::RunAll), testing::AllOf(testing::Gt(8), testing::Lt(32)));
  EXPECT_EQ(rig.LastPrompt(0).decision(), 41);
  // It had one answer ready.
  EXPECT_LE(beats(AllButTheBots), 1);
  EXPECT_EQ(rig.LastPrompt(0).decision(), 81);
  EXPECT_GT(beats(&SimulatedServer::RunAll), 8);
}

TEST(ServerBots, KeepNoDesertedMatchAlive) {
  for (const std::string& request : {Beating("clock {tick {seconds: 1}}"),
                                     BotsSkirmish("seated", "seats {} seats {bot: 'random'}")}) {
    Rig rig(request, kImpatient);
    rig.Take(0);
    rig.Drop(0);
    rig.Pass(4s);
    EXPECT_TRUE(rig.live());
    rig.Pass(2s);
    EXPECT_EQ(rig.Result().reason(), "the match was abandoned");
  }
}

TEST(ServerBots, JoinAGameWithOpenSeatsAfterItsFirstClient) {
  Rig rig(BotsSkirmish("empty", "seats {} seats {} seats {bot: 'scripted'}"));
  rig.Pass(100s);
  EXPECT_TRUE(rig.live());
  rig.Take(0);
  rig.Act(0, "wait");
  // The turn now waits for the bot too.
  const uint32_t decision = rig.LastPrompt(0).decision();
  rig.Pass(0ms);
  rig.Send(0, "act {decision: " + std::to_string(decision) + " move: 'wait'}");
  rig.Pass(0ms, AllButTheBots);
  EXPECT_EQ(rig.LastPrompt(0).decision(), decision + 1);
  rig.Send(0, "act {decision: " + std::to_string(decision + 1) + " move: 'wait'}");
  rig.Pass(0ms, AllButTheBots);
  EXPECT_EQ(rig.LastPrompt(0).decision(), decision + 1);
  rig.Pass(0ms);
  rig.Act(0, "wait");
  EXPECT_EQ(rig.Result().end(), v1::END_FINISHED);
}

TEST(ServerBots, AloneJoinAnEmptyGameAndPlayItOut) {
  Rig rig(BotsSkirmish("empty", "seats {bot: 'random'} seats {bot: 'scripted'}"));
  rig.Pass(1s);
  EXPECT_EQ(rig.Result().end(), v1::END_FINISHED);
  EXPECT_TRUE(rig.freed());
}

}  // namespace
}  // namespace odeon::simulation
