// Deals, openings and clocks.

#include <map>
#include <set>

#include "odeon/log/v1/log.pb.h"
#include "tournaments/cup.h"

namespace odeon::harness {
namespace {

using enum absl::StatusCode;
using testing::ElementsAre;
using testing::SizeIs;

std::vector<std::string> Seeds(const TestServer& server, const Cup& cup) {
  std::vector<std::string> seeds;
  for (const v1::TournamentGame& game : cup.Games()) {
    const MatchId id = MatchId::FromText(game.match_id()).value();
    const absl::Status read = server.store().ReadLog(id, 0, [&](std::string_view part) {
      log::v1::Log log;
      log.ParseFromString(std::string(part));
      seeds.push_back(log.entries(0).start().seed());
      return false;
    });
    EXPECT_EQ(read, absl::OkStatus());
  }
  return seeds;
}

std::vector<std::string> SeedsOfPlan(const TestServer& server, const std::string& plan) {
  const Cup cup(server, plan);
  cup.End();
  std::vector<std::string> seeds = Seeds(server, cup);
  server.admin().Get<v1::DeleteTournamentResponse>("name: 'cup'");
  return seeds;
}

TEST(Deals, AreFreshUnlessThePlanSharesThemWithinEachPair) {
  const TestServer server;
  const std::string plan = "game: 'kuhn_poker' games_per_pairing: 4 " + Bots(2);
  const std::vector<std::string> fresh = SeedsOfPlan(server, plan);
  EXPECT_THAT(std::set(fresh.begin(), fresh.end()), SizeIs(4));
  const std::vector<std::string> shared = SeedsOfPlan(server, plan + "shared_deals: true");
  EXPECT_THAT(shared, ElementsAre(shared[0], shared[0], shared[2], shared[2]));
  EXPECT_NE(shared[0], shared[2]);
}

TEST(Deals, FollowFromThePlansSeedOnlyWithTheStoresSecret) {
  const TestServer server;
  const std::string plan = "game: 'kuhn_poker' seed: 1 " + Bots(2);
  const std::vector<std::string> seeds = SeedsOfPlan(server, plan);
  EXPECT_EQ(SeedsOfPlan(server, plan), seeds);
  EXPECT_NE(SeedsOfPlan(TestServer(), plan), seeds);
}

TEST(Deals, AreCommonToAllInAGameForOneSeat) {
  const TestServer server;
  const Cup cup(server,
                "game: 'kaboom' settings {key: 'time_limit' value: '3'} " + Bots(3, "first"));
  const v1::Tournament end = cup.End();
  const std::vector<std::string> seeds = Seeds(server, cup);
  EXPECT_THAT(seeds, ElementsAre(seeds[0], seeds[0], seeds[0], seeds[3], seeds[3], seeds[3]));
  EXPECT_NE(seeds[0], seeds[3]);
  EXPECT_THAT(Ranking(end), ElementsAre("1 a 1", "1 b 1", "1 c 1"));
}

TEST(Deals, OfAPairStaySecretWhileItsSecondGameHasNotEvenBegun) {
  TestServer server;
  const std::string token = server.admin().AddPlayer("ann");
  const Cup cup(server, "game: 'kuhn_poker' shared_deals: true " + Remote("ann") + Bots(1));
  std::string first;
  {
    Contestant ann(server->As(token));
    const v1::Notice seat = ann.Sit();
    first = Field("match_id", seat.seated().match_id());
    ASSERT_EQ(cup.Control("PAUSE"), absl::OkStatus());
    ann.Resign(seat);
  }
  for (int start = 0; start < 2; ++start) {
    cup.Await(
        [](const v1::Tournament& now) { return now.games_done() == 1 && now.games_live() == 0; });
    EXPECT_THAT(server->As(token).StatusOf<v1::GetReplayResponse>(first),
                Fails(kFailedPrecondition, "the same deal"));
    server.Restart();
  }
  ASSERT_EQ(cup.Control("RESUME"), absl::OkStatus());
  Contestant(server->As(token)).ResignNext(1);
  cup.End();
  EXPECT_EQ(server->As(token).StatusOf<v1::GetReplayResponse>(first), absl::OkStatus());
}

// Between bots that play the first move, the first seat wins the one and loses the other.
constexpr const char* kTwoOpenings =
    "game: 'tic_tac_toe' openings {moves: ['1', '4', '2', '5']} "
    "openings {moves: ['5', '1', '9', '2', '7', '4', '6']} ";

TEST(Openings, AreTakenInTurnEachForBothGamesOfAPair) {
  const TestServer server;
  const Cup cup(server, kTwoOpenings + Bots(2, "first") + "games_per_pairing: 6");
  cup.End();
  std::vector<double> returns;
  for (const v1::TournamentGame& game : cup.Games()) returns.push_back(game.returns(0));
  EXPECT_THAT(returns, ElementsAre(1, 1, -1, -1, 1, 1));
}

TEST(Openings, AllComeToEachPairingBeforeAnyComesAgain) {
  for (const char* format :
       {"games_per_pairing: 4", "games_per_pairing: 4 format: FORMAT_GAUNTLET",
        "games_per_pairing: 4 format: FORMAT_SWISS", "format: FORMAT_KNOCKOUT extra_pairs: 1"}) {
    const TestServer server;
    const Cup cup(server, kTwoOpenings + Bots(5, "first") + format);
    cup.End();
    std::map<std::set<std::string>, std::vector<double>> returns;
    for (const v1::TournamentGame& game : cup.Games()) {
      returns[{game.entrants(0), game.entrants(1)}].push_back(game.returns(0));
    }
    EXPECT_GE(returns.size(), 4) << format;
    for (const auto& [pairing, each] : returns) {
      EXPECT_THAT(each, testing::UnorderedElementsAre(1, 1, -1, -1)) << format;
    }
  }
}

TEST(Clocks, AreTheEntrantsOwnOrElseTheDefault) {
  const TestServer server;
  Contestant ann(server->As(server.admin().AddPlayer("ann")));
  Contestant bob(server->As(server.admin().AddPlayer("bob")));
  const Cup cup(
      server, "game: 'tic_tac_toe' " + Remote("ann") + Remote("bob", "clock {bank {seconds: 77}}"));
  EXPECT_EQ(ann.Sit().seated().clock().move_time().seconds(), 10);
  EXPECT_EQ(bob.Sit().seated().clock().bank().seconds(), 77);
}

}  // namespace
}  // namespace odeon::harness
