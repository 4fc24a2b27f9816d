// Entering a tournament, and following it to its end.

#include <algorithm>
#include <atomic>
#include <stdexcept>
#include <thread>

#include "odeon/v1/tournaments.pb.h"
#include "sdk/proxy.h"
#include "sdk/served.h"

namespace odeon {
namespace {

using absl::StatusCode;
using Placing = TournamentState::Placing;
using Stage = TournamentState::Stage;

class FollowedTournament : public ServedTest {
 protected:
  void Create(const std::string& more) const {
    const auto response = admin().Get<v1::CreateTournamentResponse>(
        "plan { name: 'cup' game: 'tic_tac_toe' seed: 1 entrants { name: 'a' bot: 'first' } "
        "entrants { name: 'b' bot: 'random' } " +
        more + " }");
    ASSERT_TRUE(response.mistakes().empty()) << response.DebugString();
  }
  void CreateOpen() const { Create("open: true check_in { seconds: 3600 }"); }
  void Begin() const {
    admin().Get<v1::ControlTournamentResponse>("name: 'cup' control: CONTROL_START");
  }
};

TEST_F(FollowedTournament, EndsWithTheFinalStandings) {
  Create("games_per_pairing: 50");
  std::vector<Stage> stages;
  const auto last = client().WatchTournament(
      "cup", [&](const TournamentState& state) { stages.push_back(state.stage); });
  ASSERT_TRUE(last.ok()) << last.status();
  EXPECT_EQ(std::ranges::find(stages, Stage::kFinished) + 1, stages.end());
  EXPECT_EQ(last->game, "tic_tac_toe");
  EXPECT_EQ(last->games_done, 50);
  EXPECT_EQ(last->games_planned, 50);
  ASSERT_EQ(last->standings.size(), 2);
  const Placing& best = last->standings[0];
  const Placing& other = last->standings[1];
  EXPECT_EQ(best.rank, 1);
  EXPECT_EQ(best.points, best.wins + best.draws / 2.0);
  EXPECT_EQ(best.points + other.points, 50);
  EXPECT_EQ(best.losses, other.wins);
  EXPECT_EQ(best.buchholz, 50 * other.points);
  EXPECT_EQ(best.sonneborn_berger, best.points * other.points);
  EXPECT_GT(best.elo, 0);
  EXPECT_GT(best.elo_95, 10);
  EXPECT_EQ(client().WatchTournament("cup").value().standings[0].elo, best.elo);
}

TEST_F(FollowedTournament, APlayerEntersAndPlaysItsGames) {
  CreateOpen();
  const std::string token = admin().AddPlayer("newcomer");
  Connect({.server = address(), .token = token});
  ASSERT_EQ(client().EnterTournament("cup"), absl::OkStatus());
  admin().As(token).Get<v1::ChangeEntrantResponse>("name: 'cup' change: ENTRANT_CHANGE_CHECK_IN");
  const std::jthread playing([&](const std::stop_token& stop) {
    EXPECT_EQ(client().PlayGiven(First().make, {.stop = stop}).code(), StatusCode::kCancelled);
  });
  Begin();
  const std::vector<Placing> standings = client().WatchTournament("cup").value().standings;
  const auto own = std::ranges::find(standings, "newcomer", &Placing::name);
  ASSERT_NE(own, standings.end());
  EXPECT_EQ(own->games, 4);
  EXPECT_EQ(own->forfeits, 0);
}

TEST_F(FollowedTournament, OutlastsACutLinkAndARestart) {
  CreateOpen();
  Proxy proxy(address());
  std::atomic<int> ups = 0;
  Connect({.server = proxy.address(), .on_link = [&](bool up, std::string_view) { ups += up; }});
  int disturbed = 0;
  const auto last = client().WatchTournament("cup", [&](const TournamentState& state) {
    if (ups != disturbed) return;
    EXPECT_EQ(state.stage, Stage::kCheckIn);
    EXPECT_EQ(state.standings.at(0).elo, std::nullopt);
    if (++disturbed == 1) return proxy.Cut();
    if (disturbed == 2) return Start(/*workers=*/1);
    Begin();
  });
  ASSERT_TRUE(last.ok()) << last.status();
  EXPECT_EQ(last->games_done, 2);
  EXPECT_EQ(ups, 2);
}

TEST_F(FollowedTournament, GivesUpOnAServerThatStaysAway) {
  CreateOpen();
  Connect({.server = address(), .patience = std::chrono::milliseconds(100)});
  EXPECT_THAT(client().WatchTournament("cup", [&](const auto&) { StopServer(); }).status(),
              FailsWith(StatusCode::kUnavailable, address()));
}

TEST_F(FollowedTournament, IsEndedByAStopOrByWhatTheWatcherThrows) {
  CreateOpen();
  std::stop_source stop;
  std::jthread stopper;
  const auto stop_soon = [&](const auto&) { stopper = std::jthread([&] { stop.request_stop(); }); };
  EXPECT_EQ(client().WatchTournament("cup", stop_soon, stop.get_token()).status().code(),
            StatusCode::kCancelled);
  const auto fail = [](const auto&) { throw std::range_error("enough"); };
  EXPECT_THROW(client().WatchTournament("cup", fail).IgnoreError(), std::range_error);
}

TEST_F(FollowedTournament, MistakesAreNamed) {
  EXPECT_THAT(client().WatchTournament("cup").status(), FailsWith(StatusCode::kNotFound, "cup"));
  EXPECT_THAT(client().WatchTournament("\xff").status(),
              FailsWith(StatusCode::kInvalidArgument, "UTF-8"));
  Create("");
  Connect({.server = address(), .token = admin().AddPlayer("outsider")});
  EXPECT_THAT(client().EnterTournament("cup"),
              FailsWith(StatusCode::kPermissionDenied, "open tournament"));
}

}  // namespace
}  // namespace odeon
