// Who meets whom in each format, and what comes of it.

#include <algorithm>
#include <map>
#include <set>

#include "tournaments/cup.h"

namespace odeon::harness {
namespace {

using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::Pair;
using testing::SizeIs;

std::string Seats(int count) {
  return "settings {key: 'seats' value: '" + std::to_string(count) + "'} ";
}

// How often each entrant has had each seat.
std::map<std::pair<std::string, int>, int> Seatings(const Cup& cup) {
  std::map<std::pair<std::string, int>, int> seatings;
  for (const v1::TournamentGame& game : cup.Games()) {
    for (int seat = 0; seat < game.entrants_size(); ++seat) ++seatings[{game.entrants(seat), seat}];
  }
  return seatings;
}

TEST(RoundRobin, SwapsSeatsSoThatTheFirstSeatsEdgeCancels) {
  const TestServer server(2);
  const Cup cup(server, kFirstSeatWins + Seats(2) + Bots(5) + "games_per_pairing: 4");
  const v1::Tournament end = cup.End();
  EXPECT_THAT(Ranking(end), ElementsAre("1 a 8", "1 b 8", "1 c 8", "1 d 8", "1 e 8"));
  EXPECT_EQ(end.games_done(), 40);
  EXPECT_EQ(LineOf(end, "c").buchholz(), 16 * 8);
  EXPECT_EQ(LineOf(end, "c").sonneborn_berger(), 8 * 8);
  EXPECT_NEAR(LineOf(end, "c").elo(), 0, 1e-6);
  EXPECT_THAT(Seatings(cup), Each(Pair(testing::_, 8)));
  EXPECT_THAT(
      server->Get<v1::GetCrossTableResponse>("name: 'cup' page_size: 1 page_token: '1'"),
      Is("rows {name: 'b' opponents: [0, 2, 3, 4] games: [4, 4, 4, 4] scores: [2, 2, 2, 2]} "
         "next_page_token: '2'"));
}

TEST(RoundRobin, RanksTheStrongerFirstAndKeepsEveryMatchReplayable) {
  const TestServer server;
  const Cup cup(server, "game: 'connect_four' seed: 1 games_per_pairing: 10 " + Bots(2) +
                            "entrants {name: 'thinker' bot: 'mcts:200'}");
  const v1::Tournament end = cup.End();
  const v1::Placing& best = end.standings(0);
  EXPECT_EQ(best.name(), "thinker");
  EXPECT_GT(best.elo(), 200);
  EXPECT_GT(best.elo_95(), 0);
  for (const v1::TournamentGame& game : cup.Games()) {
    const v1::Match match = server->MatchOf(game.match_id());
    EXPECT_EQ(match.tournament().name(), "cup");
    EXPECT_EQ(match.tournament().number(), game.number());
    EXPECT_EQ(match.seats(1).label(), game.entrants(1));
    EXPECT_EQ(match.result().returns(1), game.returns(1));
    EXPECT_TRUE(match.keep());
    EXPECT_EQ(server->ReplayOf(game.match_id()).digest(), match.result().digest());
  }
}

TEST(Tables, GiveEverySeatEquallyOftenAndEqualReturnsShareARank) {
  const TestServer server;
  const Cup cup(server, kFirstSeatWins + Seats(3) + Bots(4));
  EXPECT_THAT(Ranking(cup.End()), ElementsAre("1 a 4.5", "1 b 4.5", "1 c 4.5", "1 d 4.5"));
  EXPECT_THAT(Seatings(cup), AllOf(SizeIs(12), Each(Pair(testing::_, 3))));
  for (const v1::TournamentGame& game : cup.Games()) {
    EXPECT_THAT(game.points(), ElementsAre(1, 0.25, 0.25));
  }
}

TEST(Tables, CountScoresWhereThePlanSaysSo) {
  const TestServer server;
  const Cup cup(server, kFirstSeatWins + Seats(3) + Bots(3) + "scoring: SCORING_SCORE");
  EXPECT_THAT(Ranking(cup.End()), ElementsAre("1 a -1", "1 b -1", "1 c -1"));
}

TEST(Gauntlet, PairsOnlyTheFirstEntrant) {
  const TestServer server;
  const Cup cup(server, kAlwaysDrawn + Seats(2) + Bots(4) + "format: FORMAT_GAUNTLET");
  EXPECT_THAT(Ranking(cup.End()), ElementsAre("1 a 3", "1 b 1", "1 c 1", "1 d 1"));
}

TEST(Swiss, RepeatsNoPairingAndGivesEachByeOnceAndUnrated) {
  const TestServer server;
  const Cup cup(server, kAlwaysDrawn + Seats(2) + Bots(7) + "format: FORMAT_SWISS rounds: 7");
  const v1::Tournament end = cup.End();
  for (const v1::Placing& line : end.standings()) {
    EXPECT_EQ(line.byes(), 1);
    EXPECT_EQ(line.games(), 12);
    EXPECT_EQ(line.points(), 8);
    EXPECT_NEAR(line.elo(), 0, 1e-6);
  }
  std::set<std::pair<std::string, std::string>> met;
  for (const v1::TournamentGame& game : cup.Games())
    met.emplace(game.entrants(0), game.entrants(1));
  EXPECT_THAT(met, SizeIs(42));
}

TEST(Swiss, GivesNoByeForLeavingAndComingBack) {
  const TestServer server;
  const Client ann = server->As(server.admin().AddPlayer("ann"));
  const Client bob = server->As(server.admin().AddPlayer("bob"));
  const Cup cup(server, kAlwaysDrawn + Seats(2) + Remote("ann") + Bots(1) +
                            "format: FORMAT_SWISS rounds: 2 games_per_pairing: 1 open: true");
  Contestant anns(ann);
  const Contestant bobs(bob);
  cup.Await([](const v1::Tournament& now) {
    return LineOf(now, "ann").status() == v1::ENTRANT_STATUS_ACTIVE;
  });
  ASSERT_EQ(cup.Control("START"), absl::OkStatus());
  const v1::Notice first = anns.Sit();
  bob.Get<v1::EnterTournamentResponse>("name: 'cup'");
  bob.Get<v1::ChangeEntrantResponse>("name: 'cup' change: ENTRANT_CHANGE_WITHDRAW");
  bob.Get<v1::EnterTournamentResponse>("name: 'cup'");
  anns.Resign(first);
  const v1::Tournament second =
      cup.Await([](const v1::Tournament& now) { return now.round() == 2; });
  EXPECT_EQ(LineOf(second, "bob").byes(), 0);
  EXPECT_EQ(LineOf(second, "ann").byes(), 1);
}

TEST(Knockout, GivesByesToTheTopSeedsAndBreaksLevelTiesAsDeclared) {
  const TestServer server;
  const Cup cup(server,
                kAlwaysDrawn + Seats(2) + Bots(5) + "format: FORMAT_KNOCKOUT extra_pairs: 1");
  EXPECT_THAT(Ranking(cup.End()), ElementsAre("1 a 4", "2 b 4", "3 c 2", "3 d 4", "5 e 2"));
  EXPECT_THAT(cup.Games(), SizeIs(16));
}

TEST(Knockout, LetsTheWinnerGoOnWhateverItsSeeding) {
  const TestServer server;
  Contestant ann(server->As(server.admin().AddPlayer("ann")));
  const Cup cup(server, "game: 'tic_tac_toe' format: FORMAT_KNOCKOUT " + Remote("ann") + Bots(1));
  ann.ResignNext(2);
  EXPECT_THAT(Ranking(cup.End()), ElementsAre("1 a 2", "2 ann 0"));
}

TEST(Ladder, PairsWhoeverIsConnectedUntilItIsStopped) {
  const TestServer server;
  const Client ann = server->As(server.admin().AddPlayer("ann"));
  server.admin().AddPlayer("away");
  const Cup cup(server, "game: 'tic_tac_toe' format: FORMAT_LADDER " + Bots(2) + Remote("away"));
  ann.Get<v1::EnterTournamentResponse>("name: 'cup'");
  EXPECT_EQ(cup.Now().games_live() + cup.Now().games_done(), 0);
  Contestant anns(ann);
  anns.ResignNext(8);
  anns.Sit();
  ASSERT_EQ(cup.Control("STOP"), absl::OkStatus());
  const v1::Tournament end = cup.End();
  EXPECT_EQ(end.games_done(), 8);
  EXPECT_EQ(LineOf(end, "ann").forfeits(), 8);
  EXPECT_EQ(LineOf(end, "ann").rank(), 3);
  EXPECT_EQ(LineOf(end, "away").games(), 0);
}

TEST(Ladder, OfBotsStopsAtItsMostGames) {
  const TestServer server;
  const Cup cup(server, "game: 'tic_tac_toe' format: FORMAT_LADDER max_games: 200 " + Bots(5));
  EXPECT_EQ(cup.End().games_done(), 200);
}

TEST(SequentialTest, StopsOnceItIsDecidedAndCountsNoLaterGame) {
  const TestServer server;
  const Cup cup(server,
                "game: 'tic_tac_toe' seed: 1 sprt {elo0: 0 elo1: 50} "
                "entrants {name: 'new' bot: 'mcts:50'} " +
                    Bots(1));
  const v1::Tournament end = cup.End();
  EXPECT_EQ(end.sprt().decision(), v1::DECISION_H1);
  EXPECT_GE(end.sprt().llr(), end.sprt().upper());
  uint64_t pairs = 0;
  for (const uint64_t count : end.sprt().counts()) pairs += count;
  EXPECT_EQ(end.games_done(), 2 * pairs);
  EXPECT_EQ(LineOf(end, "new").games(), 2 * pairs);
}

TEST(SequentialTest, CountsPairsInTheOrderOfTheSchedule) {
  const TestServer server;
  Contestant ann(server->As(server.admin().AddPlayer("ann")));
  const Cup cup(server, "game: 'tic_tac_toe' sprt {elo0: 0 elo1: 1} max_games: 8 " +
                            Remote("ann", "concurrency: 8") + Bots(1));
  std::map<uint32_t, v1::Notice> seats;
  for (int game = 0; game < 8; ++game) {
    const v1::Notice seat = ann.Sit();
    seats[server->MatchOf(seat.seated().match_id()).tournament().number()] = seat;
  }
  for (int game = 1; game < 8; ++game) ann.Resign(seats.at(game));
  const v1::Tournament gap =
      cup.Await([](const v1::Tournament& now) { return now.games_done() == 7; });
  EXPECT_THAT(gap.sprt().counts(), ElementsAre(0, 0, 0, 0, 0));
  ann.Resign(seats.at(0));
  const v1::Tournament end = cup.End();
  EXPECT_THAT(end.sprt().counts(), ElementsAre(4, 0, 0, 0, 0));
  EXPECT_EQ(end.remark(), "the test was not decided");
}

}  // namespace
}  // namespace odeon::harness
