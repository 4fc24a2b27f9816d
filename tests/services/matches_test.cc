// Creating, getting and listing matches.

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <chrono>
#include <set>
#include <string>
#include <vector>

#include "services/harness/play_out.h"
#include "services/harness/test_server.h"

namespace odeon::harness {
namespace {

using enum absl::StatusCode;
using testing::Each;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::MatchesRegex;
using testing::SizeIs;

constexpr const char* kRequestId = " request_id: '0123456789abcdef' ";

int64_t UnixSeconds() {
  return std::chrono::system_clock::to_time_t(std::chrono::system_clock::now());
}

// The ids on each page.
template <class Response>
std::vector<std::vector<std::string>> Pages(const Client& client, int size) {
  std::vector<std::vector<std::string>> pages;
  for (std::string token; pages.empty() || (!token.empty() && pages.size() < 100);) {
    const auto page =
        client.Get<Response>(absl::StrCat(Field("page_token", token), "page_size: ", size));
    pages.push_back(IdsOf(page.matches()));
    token = page.next_page_token();
  }
  return pages;
}

std::vector<std::string> Joined(const std::vector<std::vector<std::string>>& pages) {
  std::vector<std::string> ids;
  for (const auto& page : pages) ids.insert(ids.end(), page.begin(), page.end());
  return ids;
}

std::vector<std::string> LiveIds(const Client& client) {
  return Joined(Pages<v1::ListMatchesResponse>(client, 0));
}

// The order in which each match of Goofspiel turned up its prizes.
std::vector<std::string> Deals(const Client& client, const std::string& request,
                               uint32_t style = 0) {
  std::vector<std::string> deals;
  for (const std::vector<Notices>& seats :
       PlayOut(client, client.Create("game: 'goofspiel' " + request), v1::ENCODING_PLAIN, style)) {
    std::string& deal = deals.emplace_back();
    for (const v1::Notice& notice : seats[0]) {
      if (notice.has_prompt()) deal += ValueIn(notice.prompt().view(), "scene", "prize") + " ";
    }
  }
  return deals;
}

TEST(Creation, EveryMatchHasAnIdAndEverySeatAToken) {
  const TestServer server(3);
  const std::vector<v1::CreatedMatch> matches = server->Create("game: 'scramble' count: 50");
  std::set<std::string> distinct;
  for (const v1::CreatedMatch& match : matches) {
    EXPECT_THAT(match.id(), MatchesRegex("[0-9a-f]{32}"));
    EXPECT_THAT(match.seat_tokens(), SizeIs(4));
    distinct.insert(match.id());
    distinct.insert(match.seat_tokens().begin(), match.seat_tokens().end());
  }
  EXPECT_THAT(distinct, SizeIs(50 * 5));
}

TEST(Creation, ALiveMatchTellsItsGameSeatsAndChangedSettingsAndNothingElse) {
  const TestServer server;
  const int64_t before = UnixSeconds();
  const std::string id = server
                             ->Create(R"(
      game: "goofspiel" seed: 7 settings {key: "cards" value: "13"}
      seats {label: "Zoë"} seats {label: "'; DROP TABLE matches"} seats {})")[0]
                             .id();
  v1::Match match = server->MatchOf(id);
  EXPECT_EQ(TextOf(server->Get<v1::ListMatchesResponse>().matches().at(0)), TextOf(match));
  EXPECT_GE(match.create_time().seconds(), before);
  EXPECT_LE(match.create_time().seconds(), UnixSeconds());
  match.clear_create_time();
  EXPECT_THAT(match.seed_commitment(), SizeIs(64));
  match.clear_seed_commitment();
  EXPECT_THAT(match, Is(Field("id", id) + R"(
      game: "goofspiel" version: 1 settings {key: "seats" value: "3"}
      seats {label: "Zoë"} seats {label: "'; DROP TABLE matches"} seats {})"));
}

TEST(Creation, ARepeatedRequestGetsTheSameMatchesAlsoAfterARestart) {
  TestServer server(3);
  const std::string request = absl::StrCat("game: 'tic_tac_toe' count: 5", kRequestId);
  const auto first = server->Get<v1::CreateMatchesResponse>(request);
  EXPECT_EQ(TextOf(server->Get<v1::CreateMatchesResponse>(request)), TextOf(first));
  server.Restart(2);
  EXPECT_EQ(TextOf(server->Get<v1::CreateMatchesResponse>(request)), TextOf(first));
  EXPECT_THAT(LiveIds(*server), SizeIs(5));
}

TEST(Creation, ARepeatThatOvertakesTheFirstAnswerCreatesNothingNew) {
  const TestServer server(3);
  const std::string request = absl::StrCat("game: 'tic_tac_toe'", kRequestId);
  std::vector<std::unique_ptr<Call>> calls(8);
  {
    const TappedStore::Hold hold(server.store());
    for (auto& call : calls) call = server->Begin<v1::CreateMatchesResponse>(request);
    hold.AwaitCommit();
  }
  const std::string answer = server->Get<v1::CreateMatchesResponse>(request).SerializeAsString();
  for (const auto& call : calls) EXPECT_EQ(call->Read(), answer);
  EXPECT_THAT(LiveIds(*server), SizeIs(1));
}

TEST(Creation, AnotherRequestWithTheSameIdDoesNotGetTheFirstOnesTokens) {
  const TestServer server;
  const std::string first = server->Create(absl::StrCat("game: 'tic_tac_toe'", kRequestId))[0].id();
  const std::string other = server->Create(absl::StrCat("game: 'kuhn_poker'", kRequestId))[0].id();
  EXPECT_EQ(server->MatchOf(first).game(), "tic_tac_toe");
  EXPECT_EQ(server->MatchOf(other).game(), "kuhn_poker");
}

TEST(Creation, ARequestPastALimitIsRefusedByNameAndCreatesNothing) {
  const TestServer server;
  const auto expect = [&](const std::string& request, const char* cause) {
    EXPECT_THAT(server->StatusOf<v1::CreateMatchesResponse>("game: 'tic_tac_toe' " + request),
                Fails(kInvalidArgument, cause));
  };
  expect("count: 8193", "16384");
  expect("count: 2147483648", "16384");
  expect("count: 4294967295", "16384");
  expect("seats {}", "2 seats");
  expect("seats {} seats {} seats {}", "2 seats");
  expect("seats {} seats {" + Field("label", std::string(129, 'x')) + "}", "128");
  expect(Field("request_id", std::string(15, 'x')), "16 to 128");
  expect(Field("request_id", std::string(129, 'x')), "16 to 128");
  EXPECT_THAT(LiveIds(*server), IsEmpty());
}

TEST(Creation, ARequestAtEveryLimitIsServed) {
  const TestServer server;
  const std::string longest(128, 'x');
  EXPECT_THAT(server->Create("game: 'tic_tac_toe' count: 8192 seats {} seats {" +
                             Field("label", longest) + "}" + Field("request_id", longest)),
              SizeIs(8192));
}

TEST(Seeds, OneSeedGivesTheSameDealsWithAnyBotsAndAnyConcurrency) {
  const std::vector<std::string> deals = Deals(*TestServer(), "seed: 1 count: 6");
  EXPECT_THAT(std::set(deals.begin(), deals.end()), SizeIs(6));

  const TestServer other(4);
  EXPECT_EQ(Deals(*other, "seed: 1 count: 6", /*style=*/1), deals);
  for (int index = 5; index >= 0; --index) {
    EXPECT_THAT(Deals(*other, absl::StrCat("seed: 1 first_index: ", index), /*style=*/2),
                ElementsAre(deals[index]));
  }
}

TEST(Seeds, ZeroIsASeedAndNoSeedIsSecret) {
  const TestServer server;
  EXPECT_EQ(Deals(*server, "seed: 0"), Deals(*server, "seed: 0"));
  EXPECT_NE(Deals(*server, "seed: 0 first_index: 1"), Deals(*server, "seed: 1"));
  EXPECT_NE(Deals(*server, ""), Deals(*server, ""));
}

TEST(Listing, LiveAndEndedMatchesArePagedApartOldestFirst) {
  const TestServer server(3);
  std::vector<std::string> live;
  std::vector<std::string> ended;
  for (int round = 0; round < 5; ++round) {
    std::ranges::copy(IdsOf(server->Create("game: 'tic_tac_toe' count: 2")), back_inserter(live));
    const std::vector<v1::CreatedMatch> matches = server->Create("game: 'kuhn_poker' count: 2");
    PlayOut(*server, matches);
    std::ranges::copy(IdsOf(matches), back_inserter(ended));
  }
  std::ranges::sort(live);
  std::ranges::sort(ended);
  for (const int size : {1, 3, 5, 10}) {
    const auto live_pages = Pages<v1::ListMatchesResponse>(*server, size);
    const auto ended_pages = Pages<v1::ListReplaysResponse>(*server, size);
    EXPECT_EQ(Joined(live_pages), live);
    EXPECT_EQ(Joined(ended_pages), ended);
    EXPECT_THAT(live_pages, SizeIs((10 + size - 1) / size));
    EXPECT_THAT(ended_pages, SizeIs((10 + size - 1) / size));
  }
}

TEST(Listing, APageHoldsAHundredUnlessToldAndNeverMoreThanAThousand) {
  const TestServer server(2);
  const std::vector<v1::CreatedMatch> matches =
      server->Create("game: 'endless' settings {key: 'steps' value: '1'} count: 1100");
  const auto hundreds = testing::AllOf(SizeIs(11), Each(SizeIs(100)));
  const auto thousands = ElementsAre(SizeIs(1000), SizeIs(100));
  EXPECT_THAT(Pages<v1::ListMatchesResponse>(*server, 0), hundreds);
  EXPECT_THAT(Pages<v1::ListMatchesResponse>(*server, 5000), thousands);
  PlayOut(*server, matches);
  EXPECT_THAT(Pages<v1::ListReplaysResponse>(*server, 0), hundreds);
  EXPECT_THAT(Pages<v1::ListReplaysResponse>(*server, 5000), thousands);
}

TEST(Listing, PagesOfLargeMatchesFitADefaultClient) {
  const TestServer server({.limits = {.memory_bytes = 2048 * hosting::kMiB}});
  std::string request = "game: 'endless' count: 16 ";
  for (int seat = 0; seat < 1024; ++seat) {
    request += "seats {" + Field("label", std::string(128, 'x')) + "}";
  }
  for (int round = 0; round < 3; ++round) server.admin().Create(request);
  EXPECT_THAT(LiveIds(*server), SizeIs(48));
}

TEST(Listing, ABadSizeOrTokenIsRefused) {
  const TestServer server;
  const auto bad_size = Fails(kInvalidArgument, "page_size");
  EXPECT_THAT(server->StatusOf<v1::ListGamesResponse>("page_size: -1"), bad_size);
  EXPECT_THAT(server->StatusOf<v1::ListMatchesResponse>("page_size: -1"), bad_size);
  EXPECT_THAT(server->StatusOf<v1::ListReplaysResponse>("page_size: -1"), bad_size);
  const auto bad_token = Fails(kInvalidArgument, "page_token");
  EXPECT_THAT(server->StatusOf<v1::ListGamesResponse>("page_token: 'next'"), bad_token);
  EXPECT_THAT(server->StatusOf<v1::ListMatchesResponse>("page_token: 'next'"), bad_token);
  EXPECT_THAT(server->StatusOf<v1::ListReplaysResponse>("page_token: 'next'"), bad_token);
}

TEST(MatchIds, EveryMethodTellsAnUnknownIdFromAMalformedOne) {
  const TestServer server(2);
  const auto expect = [&](const std::string& id, absl::StatusCode code) {
    EXPECT_THAT(server->StatusOf<v1::GetMatchResponse>(Field("match_id", id)), Fails(code));
    EXPECT_THAT(server->StatusOf<v1::GetReplayResponse>(Field("match_id", id)), Fails(code));
    EXPECT_THAT(server->StatusOf<v1::BatchGetResultsResponse>(Field("match_ids", id)), Fails(code));
    EXPECT_THAT(server->StatusOf<v1::VerifyReplaysResponse>(Field("match_ids", id)), Fails(code));
    EXPECT_THAT(server->BeginWatch(id).Finish(), Fails(code));
  };
  expect(std::string(32, '0'), kNotFound);
  expect(std::string(32, 'f'), kNotFound);
  expect("", kInvalidArgument);
  expect(std::string(32, 'g'), kInvalidArgument);
  expect(std::string(100'000, '0'), kInvalidArgument);
}

}  // namespace
}  // namespace odeon::harness
