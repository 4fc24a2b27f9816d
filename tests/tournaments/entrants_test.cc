// Coming, leaving and being sent away.

#include "tournaments/cup.h"

namespace odeon::harness {
namespace {

using enum absl::StatusCode;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* kGame = "game: 'tic_tac_toe' ";

bool IsActive(const v1::Tournament& now, const std::string& name) {
  return LineOf(now, name).status() == v1::ENTRANT_STATUS_ACTIVE;
}

TEST(CheckIn, WaitsForAllUntilTheOrganiserStartsWithoutThem) {
  const TestServer server;
  const Client ann = server->As(server.admin().AddPlayer("ann"));
  server.admin().AddPlayer("bob");
  const Cup cup(server, kGame + Remote("ann") + Remote("bob") + Bots(1));
  Contestant anns(ann);
  const v1::Tournament waiting = cup.Await([](const auto& now) { return IsActive(now, "ann"); });
  EXPECT_EQ(waiting.stage(), v1::STAGE_CHECK_IN);
  EXPECT_EQ(waiting.remark(), "1 of 3 entrants have not checked in");
  ASSERT_EQ(cup.Control("START"), absl::OkStatus());
  anns.ResignNext(2);
  const v1::Tournament end = cup.End();
  EXPECT_THAT(Ranking(end), ElementsAre("1 a 4", "2 ann 2", "3 bob 0"));
  EXPECT_EQ(LineOf(end, "bob").status(), v1::ENTRANT_STATUS_WITHDRAWN);
  EXPECT_FALSE(LineOf(end, "bob").has_elo());
}

TEST(CheckIn, EndsByItselfAtItsTime) {
  const TestServer server;
  server.admin().AddPlayer("bob");
  const Cup cup(server, kGame + Remote("bob") + Bots(1) + "check_in {nanos: 50000000}");
  EXPECT_THAT(Ranking(cup.End()), ElementsAre("1 a 2", "2 bob 0"));
}

TEST(NoShows, LoseUnratedAndAreWithdrawnAfterSoMany) {
  const TestServer server;
  const Client bob = server->As(server.admin().AddPlayer("bob"));
  const Cup cup(server, kGame + Remote("bob") + Bots(1) +
                            "games_per_pairing: 6 no_shows: 2 clock {join_time {nanos: 20000000}}");
  bob.Get<v1::ChangeEntrantResponse>("name: 'cup' change: ENTRANT_CHANGE_CHECK_IN");
  const v1::Tournament end = cup.End();
  EXPECT_EQ(LineOf(end, "bob").forfeits(), 6);
  EXPECT_FALSE(LineOf(end, "a").has_elo());
  for (const v1::TournamentGame& game : cup.Games()) {
    EXPECT_EQ(game.status(), game.number() < 2 ? v1::GAME_STATUS_PLAYED : v1::GAME_STATUS_WALKOVER);
  }
}

TEST(Withdrawal, EndsTheLiveMatchAndLosesWhatWasToCome) {
  const TestServer server;
  const Client ann = server->As(server.admin().AddPlayer("ann"));
  Contestant anns(ann);
  const Cup cup(server, kGame + Remote("ann") + Bots(1));
  NoticeStream watcher = server->Watch(anns.Sit().seated().match_id());
  ann.Get<v1::ChangeEntrantResponse>("name: 'cup' change: ENTRANT_CHANGE_WITHDRAW");
  EXPECT_EQ(watcher.Next(&v1::Notice::has_ended).ended().end(), v1::END_ABORTED);
  EXPECT_THAT(Ranking(cup.End()), ElementsAre("1 a 2", "2 ann 0"));
}

TEST(Disqualification, TurnsPlayedGamesUntilTheyArePlayedAgain) {
  TestServer server;
  const Cup cup(server, kAlwaysDrawn + Bots(3) + "settings {key: 'seats' value: '2'}");
  cup.End();
  const std::vector<v1::TournamentGame> before = cup.Games();
  ASSERT_EQ(cup.Change("a", "DISQUALIFY"), absl::OkStatus());
  server.Restart();
  EXPECT_THAT(Ranking(cup.Now()), ElementsAre("1 b 3", "1 c 3", "3 a 0"));

  ASSERT_EQ(cup.Change("a", "PLAY_AGAIN"), absl::OkStatus());
  EXPECT_THAT(Ranking(cup.End()), ElementsAre("1 a 2", "1 b 2", "1 c 2"));
  for (const v1::TournamentGame& game : cup.Games()) {
    const bool own = game.entrants(0) == "a" || game.entrants(1) == "a";
    EXPECT_EQ(game.match_id() != before[game.number()].match_id(), own);
  }
}

TEST(AbortedMatches, ArePlayedAgainAndVoidTheThirdTime) {
  const TestServer server;
  Contestant ann(server->As(server.admin().AddPlayer("ann")));
  const Cup cup(server, kGame + Remote("ann") + Bots(1) + "games_per_pairing: 1");
  for (int attempt = 0; attempt < 3; ++attempt) {
    server.admin().Get<v1::AbortMatchResponse>(Field("match_id", ann.Sit().seated().match_id()));
  }
  EXPECT_THAT(Ranking(cup.End()), ElementsAre("1 ann 0", "1 a 0"));
  EXPECT_EQ(cup.Games().at(0).status(), v1::GAME_STATUS_VOID);
}

TEST(HostedEntrants, WaitForTheirHostAndLoseNothingWhenItGoes) {
  const TestServer server;
  Contestant ann(server->As(server.admin().AddPlayer("ann")));
  const Cup cup(server, kGame + Remote("ann", "hosted: true") + Bots(2));
  const auto only_bots = [](const v1::Tournament& now) {
    return now.games_done() == 2 && now.games_live() == 0;
  };
  EXPECT_THAT(cup.Await(only_bots).remark(), HasSubstr("wait until its file is run"));
  std::unique_ptr<Call> host = cup.Host();
  EXPECT_THAT(server.admin().StatusOf<v1::WatchTournamentResponse>("name: 'cup' host: true"),
              Fails(kAlreadyExists, "another program"));
  ann.Sit();
  host.reset();
  EXPECT_EQ(LineOf(cup.Await(only_bots), "ann").games(), 0);

  host = cup.Host();
  ann.ResignNext(4);
  EXPECT_EQ(LineOf(cup.End(), "ann").forfeits(), 4);
}

TEST(Rights, OfPlayersEndAtTheirOwnEntry) {
  const TestServer server;
  const Client ann = server->As(server.admin().AddPlayer("ann"));
  const Client eve = server->As(server.admin().AddPlayer("eve"));
  const Cup cup(server, kGame + Remote("ann") + Bots(1));
  const auto denied = Fails(kPermissionDenied);
  using Changed = v1::ChangeEntrantResponse;
  EXPECT_THAT(ann.StatusOf<Changed>("name: 'cup' entrant: 'a' change: ENTRANT_CHANGE_WITHDRAW"),
              denied);
  EXPECT_THAT(ann.StatusOf<Changed>("name: 'cup' change: ENTRANT_CHANGE_PLAY_AGAIN"), denied);
  EXPECT_THAT(eve.StatusOf<Changed>("name: 'cup' change: ENTRANT_CHANGE_WITHDRAW"), denied);
  EXPECT_THAT(server->StatusOf<Changed>("name: 'cup' entrant: 'a' change: ENTRANT_CHANGE_WITHDRAW"),
              denied);
  EXPECT_THAT(eve.StatusOf<v1::EnterTournamentResponse>("name: 'cup'"), denied);
  EXPECT_THAT(ann.StatusOf<v1::ControlTournamentResponse>("name: 'cup' control: CONTROL_STOP"),
              denied);
  EXPECT_THAT(ann.StatusOf<v1::DeleteTournamentResponse>("name: 'cup'"), denied);
  EXPECT_THAT(ann.StatusOf<v1::CreateTournamentResponse>(""), denied);
  EXPECT_THAT(ann.StatusOf<v1::WatchTournamentResponse>("name: 'cup' host: true"), denied);
  EXPECT_EQ(eve.Get<v1::GetTournamentResponse>("name: 'cup'").tournament().stage(),
            v1::STAGE_CHECK_IN);
}

TEST(Entries, AreCheckedLikeThePlansAndCloseAtTheStart) {
  const TestServer server;
  const Cup cup(server, kGame + Bots(1) + "open: true");
  const auto enter = [&](const std::string& entrant) {
    return server.admin().StatusOf<v1::EnterTournamentResponse>("name: 'cup' entrant {" + entrant +
                                                                "}");
  };
  EXPECT_THAT(enter("name: 'a' bot: 'first'"), Fails(kInvalidArgument, "another entrant"));
  EXPECT_THAT(enter("name: 'b' bot: 'frist'"), Fails(kInvalidArgument, "first"));
  EXPECT_EQ(enter("name: 'b' bot: 'first'"), absl::OkStatus());
  EXPECT_THAT(cup.Change("bb", "WITHDRAW"), Fails(kNotFound, "\"bb\""));
  ASSERT_EQ(cup.Control("PAUSE"), absl::OkStatus());
  ASSERT_EQ(cup.Control("START"), absl::OkStatus());
  EXPECT_THAT(enter("name: 'c' bot: 'first'"), Fails(kFailedPrecondition, "after the start"));
  EXPECT_EQ(cup.Now().stage(), v1::STAGE_PAUSED);
  ASSERT_EQ(cup.Control("RESUME"), absl::OkStatus());
  EXPECT_EQ(cup.End().games_done(), 2);
}

}  // namespace
}  // namespace odeon::harness
