// Creating, finding and deleting tournaments.

#include <absl/strings/str_cat.h>

#include "tournaments/cup.h"

namespace odeon::harness {
namespace {

using enum absl::StatusCode;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

v1::CreateTournamentResponse Create(const TestServer& server, const std::string& plan,
                                    const std::string& more = "") {
  return server.admin().Get<v1::CreateTournamentResponse>("plan {" + plan + "} " + more);
}

TEST(Plans, HaveTheirMistakesNamedByFieldAndAreNotStored) {
  struct Case {
    std::string plan;
    std::string path;
    std::string cause;
  };
  const std::string two = "name: 'cup' game: 'tic_tac_toe' " + Bots(2);
  const std::string endless = "name: 'cup' game: 'endless' " + Bots(3);
  const TestServer server;
  for (const Case& each : std::vector<Case>{
           {"name: 'a/b' game: 'tic_tac_toe'", "name", "slash"},
           {"game: 'tic_tac_toe'", "name", "1 to 64"},
           {"name: 'cup' game: 'tic_tac_to'", "game", "tic_tac_toe"},
           {"name: 'cup' game: 'tic_tac_toe' " + Bots(1), "entrants", "at least 2"},
           {two + "version: 99", "version", "99"},
           {two + "settings {key: 'size' value: '4'}", "settings", "size"},
           {two + "world: 'nowhere'", "world", "nowhere"},
           {two + "clock {move_time {seconds: -1}}", "clock", "move_time"},
           {two + "check_in {seconds: -1}", "check_in", "check_in"},
           {two + "concurrency: 16385", "concurrency", "16384"},
           {two + "rounds: 3", "rounds", "Swiss"},
           {two + "max_games: 10", "max_games", "ladder"},
           {two + "extra_pairs: 1", "extra_pairs", "knockout"},
           {two + "sprt {elo0: 5 elo1: 0}", "sprt", "elo"},
           {two + "openings {moves: '5'} openings {moves: ['5', '5']}", "openings[1]", "5"},
           {two + "entrants {name: 'a' bot: 'first'}", "entrants[2].name", "another entrant"},
           {two + "entrants {name: 'c' bot: 'uci:/bin/sh'}", "entrants[2].bot", "uci"},
           {two + "entrants {name: 'c'}", "entrants[2]", "a bot or a player"},
           {two + Remote("nobody"), "entrants[2].player", "nobody"},
           {endless + "settings {key: 'seats' value: '3'} format: FORMAT_SWISS", "format",
            "two seats"},
           {endless + "settings {key: 'seats' value: '2'} games_per_pairing: 2000000",
            "games_per_pairing", "6000000 games"},
       }) {
    SCOPED_TRACE(each.plan);
    const v1::CreateTournamentResponse response = Create(server, each.plan);
    EXPECT_FALSE(response.has_tournament());
    EXPECT_THAT(response.mistakes(),
                ElementsAre(AllOf(testing::Property(&v1::Mistake::path, each.path),
                                  testing::Property(&v1::Mistake::problem, HasSubstr(each.cause)))))
        << TextOf(response);
  }
  EXPECT_THAT(Create(server, two + Remote("nobody"), "validate_only: true"), Is(""));
  EXPECT_THAT(server->Get<v1::ListTournamentsResponse>().tournaments(), IsEmpty());
}

TEST(Plans, ThatAreGivenAgainAttach) {
  TestServer server;
  const std::string plan = "game: 'tic_tac_toe' " + Bots(2);
  const std::string end = TextOf(Cup(server, plan).End());
  server.Restart();
  const v1::CreateTournamentResponse again = Create(server, "name: 'cup' concurrency: 3 " + plan);
  EXPECT_TRUE(again.existed());
  EXPECT_EQ(again.tournament().stage(), v1::STAGE_FINISHED);
  EXPECT_EQ(TextOf(Cup(server, plan).End()), end);
  EXPECT_THAT(server.admin().StatusOf<v1::CreateTournamentResponse>("plan {name: 'cup' seed: 1 " +
                                                                    plan + "}"),
              Fails(kAlreadyExists, "another plan"));
}

TEST(Tournaments, AreListedInPagesAndOpenHoweverManyHaveFinished) {
  const TestServer server;
  constexpr int kCups = 8;
  for (int cup = 0; cup < kCups; ++cup) {
    const std::string name = Field("name", absl::StrCat("cup ", cup));
    Create(server, name + "game: 'tic_tac_toe' " + Bots(2));
    const auto watch = server->Begin<v1::WatchTournamentResponse>(name);
    while (watch->Read()) {
    }
    ASSERT_EQ(watch->Finish(), absl::OkStatus());
  }
  std::string token;
  for (int cup = 0; cup < kCups; ++cup) {
    const auto page =
        server->Get<v1::ListTournamentsResponse>("page_size: 1 " + Field("page_token", token));
    const std::string name = absl::StrCat("cup ", cup);
    EXPECT_EQ(page.tournaments(0).name(), name);
    EXPECT_EQ(server->Get<v1::ListTournamentGamesResponse>(Field("name", name)).games_size(), 2);
    token = page.next_page_token();
  }
  EXPECT_EQ(token, "");
  EXPECT_THAT(server->StatusOf<v1::GetTournamentResponse>("name: 'cup'"),
              Fails(kNotFound, "\"cup\""));
  EXPECT_THAT(server->StatusOf<v1::GetCrossTableResponse>("name: 'cup 1' page_token: 'x'"),
              Fails(kInvalidArgument, "page_token"));
}

TEST(Tournaments, ThatAreDeletedEndTheirMatchesAndWatchersAndFreeTheirName) {
  const TestServer server;
  Contestant ann(server->As(server.admin().AddPlayer("ann")));
  const Cup cup(server, "game: 'tic_tac_toe' " + Remote("ann") + Bots(1));
  NoticeStream match = server->Watch(ann.Sit().seated().match_id());
  const std::unique_ptr<Call> watch = cup.Host();
  server.admin().Get<v1::DeleteTournamentResponse>("name: 'cup'");
  EXPECT_EQ(match.Next(&v1::Notice::has_ended).ended().end(), v1::END_ABORTED);
  while (watch->Read()) {
  }
  EXPECT_THAT(watch->Finish(), Fails(kNotFound, "deleted"));
  EXPECT_EQ(Cup(server, "game: 'kuhn_poker' " + Bots(3)).End().games_done(), 6);
}

}  // namespace
}  // namespace odeon::harness
