// Nobody learns a live match's seed, or its deal from another match.

#include <absl/strings/escaping.h>

#include "odeon/log/v1/log.pb.h"
#include "services/harness/metrics_page.h"
#include "services/harness/play_out.h"
#include "services/harness/test_server.h"

namespace odeon::harness {
namespace {

using enum absl::StatusCode;
using testing::HasSubstr;
using testing::Not;

std::string StoredSeed(const TestServer& server, const std::string& id) {
  std::string seed;
  const absl::Status read =
      server.store().ReadLog(MatchId::FromText(id).value(), 0, [&](std::string_view part) {
        log::v1::Log log;
        log.ParseFromString(std::string(part));
        seed = log.entries(0).start().seed();
        return false;
      });
  EXPECT_EQ(read, absl::OkStatus());
  return seed;
}

TEST(Secrets, TheSeedIsInNoReplyListingOrMetric) {
  const TestServer server;
  const v1::CreatedMatch match = server->Create("game: 'kuhn_poker' seed: 987654321987654321")[0];
  const std::string id = Field("match_id", match.id());
  NoticeStream referee(server.admin().Begin<v1::WatchResponse>(id + "referee: true"));
  std::string told = match.SerializeAsString() + referee.Next().SerializeAsString() +
                     server->MatchOf(match.id()).SerializeAsString() +
                     server.admin().Get<v1::ListMatchesResponse>().SerializeAsString();
  for (const auto& [series, value] : Scrape(server.http_address())) told += series;
  EXPECT_THAT(server.admin().StatusOf<v1::GetReplayResponse>(id),
              Fails(kFailedPrecondition, "has not ended"));
  const auto played = PlayOut(*server, {match});
  for (const Notices& notices : {played[0][0], played[0][1], referee.Rest()}) {
    for (const v1::Notice& notice : notices) told += notice.SerializeAsString();
  }

  const std::string seed = StoredSeed(server, match.id());
  const std::string given =
      Parse<v1::CreateMatchesRequest>("seed: 987654321987654321").SerializeAsString().substr(1);
  for (const std::string& secret :
       {seed, absl::BytesToHexString(seed), given, std::string("987654321")}) {
    EXPECT_THAT(told, Not(HasSubstr(secret)));
  }
}

TEST(Secrets, SeedsHave128BitsThatOweNothingToEachOtherOrTheClock) {
  constexpr int kMatches = 400;
  const TestServer server;
  const auto matches = server->Create("game: 'kuhn_poker' count: " + std::to_string(kMatches));
  PlayOut(*server, matches);
  std::vector<int> changes(128);
  std::string last(16, '\0');
  for (const v1::CreatedMatch& match : matches) {
    const std::string seed = StoredSeed(server, match.id());
    ASSERT_EQ(seed.size(), 16);
    for (int bit = 0; bit < 128; ++bit)
      changes[bit] += ((seed[bit / 8] ^ last[bit / 8]) >> (bit % 8)) & 1;
    last = seed;
  }
  // Seven standard deviations.
  EXPECT_THAT(changes, testing::Each(testing::AllOf(testing::Gt(130), testing::Lt(270))));
}

TEST(Secrets, EndingOneOfAPairDoesNotExposeTheOtherEvenAfterARestart) {
  TestServer server(2);
  const v1::CreatedMatch first = server->Create("game: 'kuhn_poker' seed: 1")[0];
  const v1::CreatedMatch second = server->Create("game: 'kuhn_poker' seed: 1")[0];
  const v1::CreatedMatch apart = server->Create("game: 'kuhn_poker' seed: 1 first_index: 1")[0];
  PlayOut(*server, {first, apart});
  for (int start = 0; start < 2; ++start) {
    for (const char* viewer : {"", "seat: 0", "public: true"}) {
      EXPECT_THAT(server->StatusOf<v1::GetReplayResponse>(Field("match_id", first.id()) + viewer),
                  Fails(kFailedPrecondition, "the same deal"));
    }
    EXPECT_EQ(server->MatchOf(first.id()).result().digest(), "");
    EXPECT_EQ(server->Get<v1::BatchGetResultsResponse>(Field("match_ids", first.id()))
                  .results(0)
                  .digest(),
              "");
    for (const char* seed : {"1", "2"}) {
      const auto shown = server->Get<v1::BatchGetResultsResponse>(Field("match_ids", first.id()) +
                                                                  "deals {seed: " + seed + "}");
      EXPECT_EQ(shown.results(0).digest().empty(), *seed == '2');
    }
    const auto listed = server->Get<v1::ListReplaysResponse>();
    for (const v1::Match& match : listed.matches())
      EXPECT_EQ(match.result().digest().empty(), match.id() == first.id());
    EXPECT_NE(server.admin().ReplayOf(first.id()).digest(), "");
    server.Restart();
  }
  PlayOut(*server, {second});
  EXPECT_EQ(server->ReplayOf(first.id()).digest(), server->MatchOf(second.id()).result().digest());
}

TEST(Secrets, TheSeedThatOneGamesReplayShowsIsNotAnothersOfTheSameNumber) {
  const TestServer server;
  const auto open = server->Create("game: 'tic_tac_toe' seed: 1");
  const auto secret = server->Create("game: 'kuhn_poker' seed: 1");
  PlayOut(*server, {open[0], secret[0]});
  EXPECT_NE(StoredSeed(server, open[0].id()), StoredSeed(server, secret[0].id()));
}

TEST(Secrets, NoReplayIsLockedByAnotherCreatorOrInAGameWithoutChance) {
  const TestServer server;
  const Client ann = server->As(server.admin().AddPlayer("ann"));
  ann.Create("game: 'kuhn_poker' seed: 1");
  server->Create("game: 'tic_tac_toe' seed: 1");
  for (const char* request : {"game: 'kuhn_poker' seed: 1", "game: 'tic_tac_toe' seed: 1"}) {
    const auto matches = server->Create(request);
    PlayOut(*server, matches);
    EXPECT_NE(server->ReplayOf(matches[0].id()).digest(), "");
  }
}

}  // namespace
}  // namespace odeon::harness
