// Runs outlast lost links and restarts, and no controller notices.

#include <atomic>
#include <future>
#include <mutex>
#include <thread>

#include "eventually.h"
#include "odeon/sdk/cpp/backoff.h"
#include "sdk/proxy.h"
#include "sdk/served.h"

namespace odeon {
namespace {

using std::chrono::milliseconds;
using testing::ElementsAre;

class Reconnection : public ServedTest {
 protected:
  Reconnection() { ConnectAs(""); }

  void ConnectAs(const std::string& token, milliseconds keepalive = milliseconds(5000)) {
    Connect({.server = proxy.address(),
             .token = token,
             .keepalive = keepalive,
             .on_link = [this](bool up, std::string_view) { ++(up ? ups : downs); }});
  }

  // Plays seat 0 as `first` would, and calls `disturb` in each of its turns, counted from 1.
  MatchResult PlayDisturbed(const std::function<void(int turn)>& disturb) {
    int turns = 0;
    const Entrant disturbed = Acting([&](const Seating&, Turn& turn) {
      disturb(++turns);
      return turn.moves().front();
    });
    const MatchResult result = Play({.game = "tic_tac_toe"}, {disturbed, First()}).at(0);
    EXPECT_EQ(turns, 4);
    EXPECT_EQ(result.steps, 7);
    return result;
  }

  Proxy proxy{address()};
  std::atomic<int> downs = 0;
  std::atomic<int> ups = 0;
};

TEST_F(Reconnection, AStalledLinkIsReplacedAndItsLateMoveAndCloseHarmNobody) {
  ConnectAs("", milliseconds(300));
  PlayDisturbed([&](int turn) {
    if (turn == 1) proxy.Stall();
    if (turn != 3) return;
    proxy.Resume();
    // Two round trips, behind which the old connection has been drained and closed.
    for (int trip = 0; trip < 2; ++trip)
      harness::Client(proxy.address()).Get<v1::ListMatchesResponse>();
  });
  EXPECT_GE(downs, 1);
  EXPECT_EQ(ups, downs);
}

TEST_F(Reconnection, AMoveWhoseReceiptWasLostIsNotPlayedTwice) {
  ConnectAs("", milliseconds(300));
  PlayDisturbed([&](int turn) {
    if (turn == 2) proxy.Stall(/*up=*/false, /*down=*/true);
  });
  EXPECT_GE(downs, 1);
}

TEST_F(Reconnection, AControllerThinksOnWhileTheLinkGoesAndComesBack) {
  PlayDisturbed([&](int turn) {
    proxy.Cut();
    EXPECT_TRUE(Eventually([&] { return ups == turn; }));
  });
}

TEST_F(Reconnection, AThinkOfManyPingIntervalsCostsNoLink) {
  server_options().keepalive = milliseconds(20);
  Start(/*workers=*/1);
  ConnectAs("", milliseconds(250));
  const int connections = proxy.connections();
  PlayDisturbed([&](int turn) {
    if (turn == 1) std::this_thread::sleep_for(milliseconds(3000));
  });
  EXPECT_EQ(downs, 0);
  EXPECT_EQ(proxy.connections(), connections);
}

TEST_F(Reconnection, TheDefaultsOfBothSidesSurviveALongThink) {
  // A server that counts pings as gRPC's own defaults do closes the link at the fourth.
  PlayDisturbed([&](int turn) {
    if (turn == 1) std::this_thread::sleep_for(5 * ClientOptions().keepalive);
  });
  EXPECT_EQ(downs, 0);
}

// All that each seat was shown, by match and seat.
class Witness {
 public:
  Entrant Watching(const std::function<void()>& each_turn) {
    const auto act = [this, each_turn](const Seating& seating, Turn& turn) {
      Note(seating, turn.view(), turn.events());
      each_turn();
      return MakeBot("random", DeriveSeed(seating.match_index, Draw(turn.view()), 0))
          .value()
          ->Act(turn);
    };
    // The last view may be missing, where a match ended while the link was down.
    return Acting(act);
  }

  std::map<std::pair<uint64_t, int>, std::string> seen;

 private:
  void Note(const Seating& seating, const View& view, std::span<const Event> events) {
    const std::scoped_lock lock(mutex_);
    std::string& text = seen[{seating.match_index, seating.seat}];
    for (const Event& event : events) text += EventText(view.schema(), event) + "\n";
    text += Draw(view);
  }

  std::mutex mutex_;
};

TEST_F(Reconnection, ManyCutsAndRestartsChangeNothingThatAControllerSeesOrAMatchComesTo) {
  for (const char* game : {"goofspiel", "kuhn_poker", "caves", "artillery"}) {
    const MatchOptions matches{.game = game, .count = 40, .seed = 3};
    Witness calm;
    const Entrant steady = calm.Watching([] {});
    const Results expected = Play(matches, {steady, steady}, 8);

    Witness troubled;
    std::atomic<int> turns = 0;
    std::mutex restarting;
    const Entrant shaken = troubled.Watching([&] {
      const int turn = ++turns;
      if (turn % 37 == 0) proxy.Cut();
      const std::scoped_lock lock(restarting);
      if (turn % 300 == 50) Start(1 + turn / 300 % 3);
    });
    EXPECT_EQ(DigestsOf(Play(matches, {shaken, shaken}, 8)), DigestsOf(expected)) << game;
    EXPECT_EQ(troubled.seen, calm.seen) << game;
  }
  EXPECT_GT(downs, 8);
  EXPECT_EQ(admin().Get<v1::ListReplaysResponse>("page_size: 1000").matches_size(), 320);
}

TEST_F(Reconnection, APlayerLearnsOfMatchesThatEndedOrWereDeletedWhileItWasAway) {
  ConnectAs(admin().AddPlayer("ann"));
  const auto matches =
      admin().Create("game: 'tic_tac_toe' count: 3 seats {player: 'ann'} seats {}");
  std::atomic<int> turns = 0;
  std::map<std::string, std::string> reasons;
  std::stop_source stop;
  const auto keep = [&](const MatchResult& result) {
    EXPECT_TRUE(reasons.emplace(result.id, result.reason).second);
    if (reasons.size() == 3) stop.request_stop();
  };
  const Entrant counting = Acting([&](const Seating&, Turn& turn) {
    ++turns;
    return turn.moves().front();
  });
  auto run = std::async([&] {
    return client().PlayGiven(counting.make, {.on_result = keep, .stop = stop.get_token()});
  });
  EXPECT_TRUE(Eventually([&] { return turns == 3; }));
  proxy.Refuse(true);
  proxy.Cut();
  for (const int match : {0, 1})
    admin().Get<v1::AbortMatchResponse>(harness::Field("match_id", matches[match].id()));
  admin().Get<v1::DeleteReplaysResponse>(harness::Field("match_ids", matches[1].id()));
  proxy.Refuse(false);
  const SeatClaim other{matches[2].seat_tokens(1), First().make};
  EXPECT_EQ(client().PlaySeats({&other, 1}), absl::OkStatus());

  EXPECT_EQ(run.get().code(), absl::StatusCode::kCancelled);
  EXPECT_THAT(reasons, ElementsAre(testing::Pair(matches[0].id(), "aborted by the admin"),
                                   testing::Pair(matches[1].id(), testing::HasSubstr("deleted")),
                                   testing::Pair(matches[2].id(), "")));
}

TEST(Backoff, DoublesToItsCeilingAndGivesUpWithItsPatience) {
  sdk::Backoff backoff(milliseconds(10'000));
  const sdk::Instant start = sdk::Now();
  sdk::Instant now = start;
  for (milliseconds most = sdk::Backoff::kFirstPause; now < start + milliseconds(8000);
       most = std::min(2 * most, sdk::Backoff::kLongestPause)) {
    const sdk::Instant next = backoff.Next(now).value();
    EXPECT_TRUE(next - now >= most / 2 && next - now <= most);
    now = next;
  }
  EXPECT_EQ(backoff.Next(start + milliseconds(10'000)), std::nullopt);
  backoff.Reset();
  EXPECT_LE(backoff.Next(now).value() - now, sdk::Backoff::kFirstPause);
}

}  // namespace
}  // namespace odeon
