// Kills, failing disks and full servers.

#include <filesystem>
#include <map>

#include "tournaments/cup.h"

namespace odeon::harness {
namespace {

namespace fs = std::filesystem;
using enum absl::StatusCode;
using testing::HasSubstr;

// From the stored matches alone, in a game for two seats.
std::map<std::string, double> PointsInReplays(const TestServer& server, size_t games) {
  const auto listed = server.admin().Get<v1::ListReplaysResponse>("page_size: 1000");
  EXPECT_EQ(listed.matches_size(), games);
  std::map<std::string, double> points;
  for (const v1::Match& match : listed.matches()) {
    for (const int seat : {0, 1}) {
      const double own = match.result().returns(seat);
      points[match.seats(seat).label()] += own > 0 ? 1 : own == 0 ? 0.5 : 0;
    }
  }
  return points;
}

class Kills : public testing::TestWithParam<std::string> {};

TEST_P(Kills, AtEachCommitLeaveEveryGameCountedOnce) {
  const TemporaryFolder copies;
  int commits = 0;
  TestServer server(2);
  // The deals alone decide these games. A bot that draws would get a new seed with each restart.
  const Cup cup(server,
                "game: 'kuhn_poker' concurrency: 3 open: true " + Bots(5, "first") + GetParam());
  server.store().AfterEachCommit([&] {
    fs::copy(server.database().parent_path(), copies.path() / std::to_string(commits++));
  });
  ASSERT_EQ(cup.Control("START"), absl::OkStatus());
  const v1::Tournament whole = cup.End();
  server.store().AfterEachCommit(nullptr);
  ASSERT_GT(commits, 8);

  for (int commit = 0; commit < commits; ++commit) {
    SCOPED_TRACE(commit);
    server.RestartOn(copies.path() / std::to_string(commit));
    const v1::Tournament end = cup.End();
    ASSERT_EQ(Ranking(end), Ranking(whole));
    const std::map<std::string, double> points = PointsInReplays(server, whole.games_done());
    for (const v1::Placing& line : end.standings()) {
      ASSERT_EQ(line.points() - 2 * line.byes(), points.at(line.name()));
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Formats, Kills,
                         testing::Values("format: FORMAT_ROUND_ROBIN", "format: FORMAT_SWISS",
                                         "format: FORMAT_KNOCKOUT tie_break: TIE_BREAK_LOT"),
                         [](const auto& info) { return std::to_string(info.index); });

TEST(Restarts, GoOnWithTheSameLiveMatch) {
  TestServer server;
  const std::string token = server.admin().AddPlayer("ann");
  const Cup cup(server, "game: 'tic_tac_toe' " + Remote("ann") + Bots(1));
  const std::string match = Contestant(server->As(token)).Sit().seated().match_id();
  server.Restart();
  Contestant ann(server->As(token));
  const v1::Notice seat = ann.Sit();
  EXPECT_EQ(seat.seated().match_id(), match);
  ann.Resign(seat);
  ann.ResignNext(1);
  EXPECT_EQ(cup.End().games_done(), 2);
  EXPECT_EQ(cup.Games().at(0).match_id(), match);
}

TEST(Restarts, CallOffHostedGamesWhoseHostStaysAway) {
  TestServer server;
  const Cup cup(server, "game: 'tic_tac_toe' " + Remote("ann", "hosted: true") + Bots(1));
  {
    Contestant ann(server->As(server.admin().AddPlayer("ann")));
    const std::unique_ptr<Call> host = cup.Host();
    ann.Sit();
    server.options().limits.rejoin_millis = 2'000;
    server.Restart();
  }
  const v1::Tournament idle =
      cup.Await([](const v1::Tournament& now) { return now.games_live() == 0; });
  EXPECT_EQ(idle.games_done(), 0);
}

TEST(FailingDisks, ShowNothingThatIsNotStoredAndLoseNothing) {
  const TestServer server;
  const Cup cup(server, "game: 'tic_tac_toe' open: true " + Bots(3));
  server.store().SetFailing(true);
  EXPECT_THAT(cup.Control("START"), Fails(kUnavailable, "disk"));
  EXPECT_THAT(server->StatusOf<v1::GetTournamentResponse>("name: 'cup'"),
              Fails(kUnavailable, "disk"));
  server.store().SetFailing(false);
  EXPECT_EQ(cup.End().games_done(), 6);
}

TEST(FullServers, DelayGamesAndSayWhy) {
  const TestServer server(ServerOptions{.limits = {.live_matches = 2}});
  const std::vector<v1::CreatedMatch> others =
      server.admin().Create("game: 'tic_tac_toe' count: 2");
  const Cup cup(server, "game: 'tic_tac_toe' games_per_pairing: 20 " + Bots(2));
  const v1::Tournament stuck =
      cup.Await([](const v1::Tournament& now) { return !now.remark().empty(); });
  EXPECT_THAT(stuck.remark(), HasSubstr("limit"));
  for (const v1::CreatedMatch& match : others) {
    server.admin().Get<v1::AbortMatchResponse>(Field("match_id", match.id()));
  }
  EXPECT_EQ(cup.End().games_done(), 20);
}

}  // namespace
}  // namespace odeon::harness
