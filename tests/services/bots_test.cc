// Seats that the server plays itself.

#include <absl/strings/str_cat.h>

#include <atomic>
#include <map>
#include <set>
#include <stdexcept>
#include <thread>

#include "eventually.h"
#include "services/harness/game_calls.h"
#include "services/harness/play_out.h"
#include "services/harness/test_server.h"

namespace odeon::harness {
namespace {

using enum absl::StatusCode;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;

// An empty spec is an open seat.
std::string Between(const std::string& game, const std::vector<std::string>& bots) {
  std::string request = Field("game", game);
  for (const std::string& bot : bots) request += "seats {" + Field("bot", bot) + "} ";
  return request;
}

v1::Result ResultOf(const TestServer& server, const std::string& id) {
  EXPECT_TRUE(Eventually([&] { return server->MatchOf(id).has_result(); }));
  return server->MatchOf(id).result();
}

std::vector<std::string> DigestsOf(const TestServer& server, const std::string& request) {
  std::vector<std::string> digests;
  const std::vector<std::string> ids = IdsOf(server.admin().Create(request));
  for (const std::string& id : ids) EXPECT_NE(ResultOf(server, id).end(), v1::END_ABORTED);
  digests.reserve(ids.size());
  for (const std::string& id : ids) digests.push_back(ResultOf(server, id).digest());
  return digests;
}

// The test games, and "judged": Connect Four with a heuristic, through which a test gets into the
// middle of a search.
Catalogue WithJudge(const std::function<void()>& on_judging) {
  Catalogue games = TestGames();
  games.Add(
      {.name = "judged",
       .declare = [=, declare = games.Find("connect_four").value()->declare](GameBuilder& game) {
         declare(game);
         game.Heuristic("Nothing", [=](const State& /*state*/, Actor /*me*/) {
           on_judging();
           return 0.0;
         });
       }});
  return games;
}

TEST(ServerBots, HaveALabelAndNoTokenAndAnswerAClient) {
  const TestServer server;
  const v1::CreatedMatch match = server->Create(Between("tic_tac_toe", {"first", ""})).at(0);
  EXPECT_THAT(match.seat_tokens(), ElementsAre("", Not(IsEmpty())));
  EXPECT_THAT(server->MatchOf(match.id()).seats(),
              ElementsAre(Is("label: 'first' bot: 'first'"), Is("")));
  Seat seat(server->Play(), match.seat_tokens(1));
  seat.Play("5");
  seat.Play("9");
  EXPECT_THAT(seat.NextEnd(), Is("end: END_FINISHED returns: [1, -1]"));
  EXPECT_THAT(server->MatchOf(match.id()).seats(0), Is("label: 'first' bot: 'first'"));
  EXPECT_THAT(server->Verify({match.id()}), Is("verified: 1"));

  const auto named =
      server->Create("game: 'tic_tac_toe' seats {bot: 'first' label: 'al'} seats {}");
  EXPECT_THAT(server->MatchOf(named[0].id()).seats(0), Is("label: 'al' bot: 'first'"));
}

TEST(ServerBots, AreCheckedBeforeAnyMatchIsCreated) {
  const TestServer server({.limits = {.simulations = 2'000}});
  const auto status = [&](const std::string& request) {
    return server->StatusOf<v1::CreateMatchesResponse>(request);
  };
  for (const auto& [spec, cause] : std::map<std::string, std::string>{
           {"rnadom", R"(seat 1: unknown bot "rnadom"; did you mean "random"?)"},
           {"uci:stockfish", R"(unknown bot "uci")"},
           {"scripted", "not chess"},
           {"mcts:2001", "over the limit of 2000"},
           {"mcts,movetime=10", "no movetime"},
           {std::string(129, 'm'), "over the limit of 128 bytes"}}) {
    EXPECT_THAT(status(Between("chess", {"mcts:2000", spec})), Fails(kInvalidArgument, cause));
  }
  EXPECT_THAT(status(Between("smuggler", {"", "mcts"})), Fails(kInvalidArgument, "cannot play"));
  EXPECT_THAT(server->As(server.admin().AddPlayer("ann"))
                  .StatusOf<v1::CreateMatchesResponse>(
                      "game: 'chess' seats {player: 'ann' bot: 'first'} seats {}"),
              Fails(kInvalidArgument, "for a player or for a bot"));
  EXPECT_THAT(server->Get<v1::ListMatchesResponse>().matches(), IsEmpty());
}

TEST(ServerBots, AreLeftAloneWithoutEndOnlyByTheAdmin) {
  const TestServer server({.sync = Sync::kProcess});
  const std::string endless = "settings {key: 'turns' value: '0'} ";
  const std::string alone = endless + Between("skirmish", {"random", "random"});
  EXPECT_THAT(server->StatusOf<v1::CreateMatchesResponse>(alone),
              Fails(kPermissionDenied, "more than 2000000 steps"));
  EXPECT_THAT(server->Create(endless + Between("skirmish", {"random", ""})), SizeIs(1));
  const std::string id = Field("match_id", server.admin().Create(alone).at(0).id());
  EXPECT_THAT(server->StatusOf<v1::AbortMatchResponse>(id + Fields("seat_tokens", {"", ""})),
              Fails(kPermissionDenied));
  server.admin().Get<v1::AbortMatchResponse>(id);
}

TEST(ServerBots, PlayEveryGameToAReplayThatVerifies) {
  const TestServer server({.sync = Sync::kProcess, .workers = 2});
  std::vector<std::string> ids;
  const auto play = [&](const std::string& game, const std::string& bot, const std::string& more) {
    const auto schema = server->Get<v1::GetGameResponse>(Field("game", game)).game();
    const std::vector<std::string> bots(schema.teams_size(), bot);
    ids.push_back(server->Create(Between(game, bots) + more).at(0).id());
  };
  const std::string brief = "settings {key: 'time_limit' value: '2'}";
  const auto listed = server->Get<v1::ListGamesResponse>();
  for (const v1::Game& game : listed.games()) {
    const bool arcade =
        server->StatusOf<v1::GetGameSourceResponse>(Field("game", game.name())).ok();
    play(game.name(), "random", arcade ? brief : "");
    if (arcade) play(game.name(), "scripted", brief);
  }
  for (const char* game : {"coffee_market", "skirmish"}) play(game, "scripted", "");
  for (const char* game : {"caves", "artillery", "leduc_poker", "coffee_shop"})
    play(game, "mcts:20", "");
  AddGame(*server, DotFile());
  play("dot", "mcts:5", "");
  for (const std::string& id : ids) {
    const v1::Result result = ResultOf(server, id);
    EXPECT_THAT(result.end(), testing::AnyOf(v1::END_FINISHED, v1::END_TRUNCATED))
        << TextOf(server->MatchOf(id));
  }
  EXPECT_EQ(server->Verify(ids).verified(), ids.size());
}

TEST(ServerBots, FollowTheSeedAndTheIndexWhateverElseRuns) {
  const TestServer one({.sync = Sync::kProcess, .workers = 1});
  const TestServer other({.sync = Sync::kProcess, .workers = 3});
  for (const std::string& match :
       {Between("connect_four", {"random", "mcts:20"}), Between("goofspiel", {"random", "random"}),
        Between("coffee_market", {"random", "random", "random"})}) {
    const std::vector<std::string> digests = DigestsOf(one, match + "seed: 1 count: 20");
    EXPECT_THAT(std::set(digests.begin(), digests.end()), SizeIs(testing::Gt(15))) << match;
    EXPECT_EQ(DigestsOf(other, match + "seed: 1 count: 20"), digests);
    EXPECT_THAT(DigestsOf(other, match + "seed: 1 first_index: 7"), ElementsAre(digests[7]));
    EXPECT_NE(DigestsOf(one, match + "seed: 2 count: 20"), digests);
    EXPECT_NE(DigestsOf(one, match + "count: 20"), DigestsOf(one, match + "count: 20"));
  }
}

TEST(ServerBots, ChangeNoDealAndDoNotSeeIt) {
  const TestServer server({.sync = Sync::kProcess});
  const auto matches =
      server->Create(Between("kuhn_poker", {"mcts:300", "first"}) + "seed: 5 count: 60");
  const auto others =
      server->Create(Between("kuhn_poker", {"random", "random"}) + "seed: 5 count: 60");
  for (const auto& match : others) ResultOf(server, match.id());
  for (size_t i = 0; i < matches.size(); ++i) {
    ResultOf(server, matches[i].id());
    EXPECT_EQ(server->ReplayOf(matches[i].id(), "step: 0").digest(),
              server->ReplayOf(others[i].id(), "step: 0").digest());
  }

  // With the middle card, one who saw the other's would call the least and fold to the greatest.
  std::map<std::string, std::multiset<std::string>> by_others_card;
  for (const auto& match :
       server->Create(Between("kuhn_poker", {"", "mcts:300"}) + "seed: 6 count: 60")) {
    Seat seat(server->Play(), match.seat_tokens(0));
    seat.Play("bet");
    seat.NextEnd();
    const v1::ReplayStep last = server->ReplayOf(match.id(), "step: 2");
    if (ValueIn(last.view(), "player second", "card") != "Q") continue;
    by_others_card[ValueIn(last.view(), "player first", "card")].insert(last.moves(0).move());
  }
  ASSERT_THAT(by_others_card, SizeIs(2));
  EXPECT_THAT(by_others_card["K"], testing::Contains("bet"));
  EXPECT_THAT(by_others_card["J"], testing::Contains("bet"));
}

TEST(ServerBots, ShareTheStepsWhereTheFirstAnswerTakesThem) {
  const TestServer server({.sync = Sync::kProcess});
  const std::string id = server
                             ->Create(Between("coffee_shop", {"first", "first", "first"}) +
                                      "seed: 1 settings {key: 'minutes' value: '300'}")
                             .at(0)
                             .id();
  ResultOf(server, id);
  std::vector<int> moves(3);
  const auto replay =
      server->Get<v1::GetReplayResponse>(Field("match_id", id) + "step: 1 count: 300");
  for (const v1::ReplayStep& step : replay.steps()) ++moves.at(step.moves(0).seat());
  EXPECT_THAT(moves, Each(testing::Gt(70)));
}

TEST(ServerBots, KeepTheirNotesFromOtherSeatsUntilTheReplay) {
  const TestServer server({.sync = Sync::kProcess});
  const auto matches = server->Create(Between("connect_four", {"mcts:50", ""}));
  const auto told = PlayOut(*server, matches, v1::ENCODING_PLAIN);
  for (const v1::Notice& notice : told[0][1]) EXPECT_THAT(TextOf(notice), Not(HasSubstr("simul")));
  const v1::ReplayStep first = server->ReplayOf(matches[0].id(), "step: 1");
  EXPECT_THAT(TextOf(first), HasSubstr("50 simulations"));
  EXPECT_GT(first.moves(0).charged_micros(), 0);
}

TEST(ServerBots, GoOnAfterACrashAlsoUnderALowerLimit) {
  TestServer server({.sync = Sync::kProcess});
  const auto matches = server->Create(Between("connect_four", {"", "mcts:1000"}) + "count: 5");
  for (const v1::CreatedMatch& match : matches) {
    Seat seat(server->Play(), match.seat_tokens(0));
    seat.Play("4");
    seat.NextPrompt();
  }
  server.options().limits.simulations = 10;
  server.Crash();
  PlayOut(*server, matches);
  for (const v1::CreatedMatch& match : matches) {
    EXPECT_THAT(ResultOf(server, match.id()).returns(), ElementsAre(-1, 1));
  }
  EXPECT_THAT(server->Verify(IdsOf(matches)), Is("verified: 5"));
}

TEST(ServerBots, TakeOverForksAndPlayEachDifferently) {
  const TestServer server({.sync = Sync::kProcess});
  const std::string id = server->Create(Between("othello", {"first", "first"})).at(0).id();
  ResultOf(server, id);
  const std::string fork = "fork {step: 10 " + Field("match_id", id) + "} ";
  const auto digests =
      DigestsOf(server, fork + "count: 5 seats {bot: 'random'} seats {bot: 'first'}");
  EXPECT_THAT(std::set(digests.begin(), digests.end()), SizeIs(5));
  EXPECT_THAT(server->Create(fork).at(0).seat_tokens(), Each(Not(IsEmpty())));
}

TEST(ServerBots, ThatFailAbortTheirOwnMatch) {
  const TestServer server({}, WithJudge([] { throw std::runtime_error("no verdict"); }));
  const auto matches = server->Create(Between("judged", {"random", "mcts"}));
  const v1::Result result = ResultOf(server, matches[0].id());
  EXPECT_EQ(result.end(), v1::END_ABORTED);
  EXPECT_EQ(result.reason(), "the bot in seat 1 failed: no verdict");
  EXPECT_THAT(server->Verify(IdsOf(matches)), Is("verified: 1"));
}

TEST(ServerBots, ThatSearchHoldUpNeitherMatchesNorQuickBotsNorOthersSearches) {
  std::atomic<bool> held = true;
  std::atomic<int> searching = 0;
  const TestServer server({.sync = Sync::kProcess}, WithJudge([&] {
                            if (held) ++searching;
                            Eventually([&] { return !held; });
                          }));
  const auto slow = server->Create(Between("judged", {"mcts:5", "first"}) + "count: 100");
  EXPECT_TRUE(Eventually([&] { return searching > 0; }));
  PlayOut(*server, server->Create(Between("connect_four", {"", "random"}) + "count: 200"));
  if (std::thread::hardware_concurrency() > 1) {
    const Client ann = server->As(server.admin().AddPlayer("ann"));
    PlayOut(ann, ann.Create(Between("connect_four", {"", "mcts:5"})));
  }
  EXPECT_LE(searching, hosting::Limits().ShareOf(std::thread::hardware_concurrency()));
  held = false;
  for (const v1::CreatedMatch& match : slow) {
    EXPECT_EQ(ResultOf(server, match.id()).end(), v1::END_FINISHED);
  }
}

// Each of these searches would outlast the test's patience.
class SlowSearch : public testing::Test {
 protected:
  SlowSearch() {
    EXPECT_TRUE(Eventually([&] { return judged > 0; }));
  }

  std::atomic<int> judged = 0;
  TestServer server{{.sync = Sync::kProcess, .limits = {.share_percent = 1}}, WithJudge([this] {
                      ++judged;
                      std::this_thread::sleep_for(std::chrono::milliseconds(5));
                    })};
  v1::CreatedMatch match = server->Create(Between("judged", {"mcts:100000", ""})).at(0);
  Seat seat{server->Play(), match.seat_tokens(1)};
};

TEST_F(SlowSearch, EndsWithItsMatchWhichTheOtherSeatsMayAbort) {
  const std::string id = Field("match_id", match.id());
  EXPECT_THAT(server->StatusOf<v1::AbortMatchResponse>(id + Fields("seat_tokens", {"", ""})),
              Fails(kPermissionDenied));
  server->Get<v1::AbortMatchResponse>(id + Fields("seat_tokens", {"", match.seat_tokens(1)}));
  EXPECT_EQ(seat.NextEnd().end(), v1::END_ABORTED);
  // The guest has one thread for searches.
  const auto next = server->Create(Between("tic_tac_toe", {"mcts:5", "first"}));
  EXPECT_EQ(ResultOf(server, next[0].id()).end(), v1::END_FINISHED);
}

TEST_F(SlowSearch, EndsWithTheServerAndPlaysNothingHalfThought) {
  server.Restart();
  server.admin().Get<v1::AbortMatchResponse>(Field("match_id", match.id()));
  EXPECT_EQ(ResultOf(server, match.id()).steps(), 0);
}

TEST(ServerBots, FitTheirSearchToTheClock) {
  const TestServer server({.sync = Sync::kProcess}, WithJudge([] {
                            std::this_thread::sleep_for(std::chrono::milliseconds(5));
                          }));
  const auto matches = server->Create(Between("judged", {"mcts:100000", "first"}) +
                                      "clock {move_time {nanos: 60000000}}");
  EXPECT_EQ(ResultOf(server, matches[0].id()).end(), v1::END_FINISHED);
}

}  // namespace
}  // namespace odeon::harness
