// Games that are added to a running server.

#include "services/harness/game_calls.h"
#include "services/harness/metrics_page.h"
#include "services/harness/play_out.h"
#include "services/harness/test_server.h"

namespace odeon::harness {
namespace {

using enum absl::StatusCode;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

absl::Status Adding(const Client& client, const std::string& json, const std::string& more = "") {
  return client.StatusOf<v1::AddGameResponse>(Upload(json) + more);
}

v1::Match Played(const Client& client, const std::string& request) {
  const std::vector<v1::CreatedMatch> matches = client.Create(request);
  PlayOut(client, matches);
  return client.MatchOf(matches[0].id());
}

uint32_t LatestOf(const Client& client, const std::string& game) {
  return client.Get<v1::GetGameResponse>(Field("game", game)).game().version();
}

TEST(Uploads, TheVersionFollowsFromTheContentAndNotFromItsLayout) {
  const TestServer server;
  const uint32_t version = AddGame(*server, DotFile());
  const auto stored = server->Get<v1::GetGameSourceResponse>("game: 'dot'");
  EXPECT_EQ(stored.version(), version);
  EXPECT_NE(stored.source(), DotFile());
  EXPECT_EQ(AddGame(*server, stored.source()), version);
  EXPECT_EQ(server.store().games().Totals(std::nullopt).value().versions, 1);
  EXPECT_TRUE(server->Get<v1::GetGameResponse>("game: 'dot'").game().uploaded());
}

TEST(Uploads, TheLastAddedIsTheLatestAndOldReplaysKeepTheirRules) {
  TestServer server;
  const uint32_t brief = AddGame(*server, DotFile("dot", 1));
  const v1::Match first = Played(*server, "game: 'dot'");
  const uint32_t longer = AddGame(*server, DotFile("dot", 2));
  const v1::Match second = Played(*server, "game: 'dot'");
  EXPECT_EQ(first.version(), brief);
  EXPECT_EQ(first.result().steps(), 60);
  EXPECT_EQ(second.version(), longer);
  EXPECT_EQ(second.result().steps(), 120);

  server.Restart();
  EXPECT_THAT(server->Verify({first.id(), second.id()}), Is("verified: 2"));
  EXPECT_EQ(Played(*server, Versioned("dot", brief)).result().steps(), 60);
  EXPECT_EQ(Played(*server, "fork {step: 9 " + Field("match_id", first.id()) + "}").version(),
            brief);
  EXPECT_EQ(LatestOf(*server, "dot"), longer);
  AddGame(*server, DotFile("dot", 1));
  EXPECT_EQ(LatestOf(*server, "dot"), brief);
}

TEST(Uploads, EveryMistakeComesWithItsPathAndNothingIsStored) {
  const TestServer server;
  const auto response = server->Get<v1::AddGameResponse>(Upload(kFaultyFile));
  EXPECT_FALSE(response.has_game());
  ASSERT_EQ(response.mistakes_size(), 2);
  EXPECT_EQ(response.mistakes(0).path(), "objects[0].components[0].speed");
  EXPECT_THAT(response.mistakes(0).problem(), HasSubstr("\"fast\"?"));
  EXPECT_EQ(response.mistakes(1).path(), "objects[1].components[0].speed");
  for (const std::string& text : {std::string(), DotFile() + std::string(1 << 20, ' ')}) {
    EXPECT_EQ(server->Get<v1::AddGameResponse>(Upload(text)).mistakes_size(), 1);
  }
  EXPECT_THAT(UploadedNames(*server), IsEmpty());
}

TEST(Uploads, ValidatingGivesTheVersionAndStoresNothing) {
  const TestServer server;
  const uint32_t version = AddGame(*server, DotFile(), "validate_only: true");
  EXPECT_THAT(UploadedNames(*server), IsEmpty());
  EXPECT_EQ(AddGame(*server, DotFile()), version);
  AddGame(*server, DotFile("dot", 2), "validate_only: true");
  EXPECT_EQ(LatestOf(*server, "dot"), version);
}

TEST(Uploads, OnlyItsOwnerAndTheAdminChangeWhatANameMeans) {
  const TestServer server;
  const Client ann = server->As(server.admin().AddPlayer("ann"));
  const Client bob = server->As(server.admin().AddPlayer("bob"));
  const uint32_t anns = AddGame(ann, DotFile());
  EXPECT_THAT(Adding(bob, DotFile("dot", 2)), Fails(kPermissionDenied, "another's"));
  EXPECT_THAT(Adding(*server, DotFile("dot", 2)), Fails(kPermissionDenied, "another's"));

  const uint32_t bobs = AddGame(bob, DotFile("dot", 2), "keep_latest: true");
  EXPECT_EQ(Played(bob, Versioned("dot", bobs)).result().steps(), 120);
  EXPECT_THAT(Adding(bob, DotFile("dot", 2)), Fails(kPermissionDenied));
  EXPECT_EQ(LatestOf(bob, "dot"), anns);

  AddGame(server.admin(), DotFile("dot", 2));
  EXPECT_EQ(LatestOf(bob, "dot"), bobs);
  AddGame(ann, DotFile());
  EXPECT_EQ(LatestOf(bob, "dot"), anns);
  AddGame(server.admin(), DotFile("house"));
  EXPECT_THAT(Adding(*server, DotFile("house", 2)), Fails(kPermissionDenied));
}

TEST(Uploads, NeedAPlayersTokenWhereGuestsAreNotAdmitted) {
  const TestServer server({.guests = false});
  const std::string seat = server.admin().Create("game: 'tic_tac_toe'")[0].seat_tokens(0);
  EXPECT_THAT(Adding(*server, DotFile()), Fails(kUnauthenticated));
  EXPECT_THAT(Adding(server->As(seat), DotFile()), Fails(kPermissionDenied, "a player's"));
  EXPECT_EQ(Adding(server->As(server.admin().AddPlayer("ann")), DotFile()), absl::OkStatus());
}

TEST(Uploads, ABuiltInNameKeepsItsMeaning) {
  const TestServer server;
  const Client admin = server.admin();
  EXPECT_THAT(Adding(admin, DotFile("kaboom")), Fails(kAlreadyExists, "built in"));
  EXPECT_THAT(Adding(admin, DotFile("chess"), "keep_latest: true"), Fails(kAlreadyExists));
  EXPECT_EQ(AddGame(admin, admin.Get<v1::GetGameSourceResponse>("game: 'kaboom'").source()), 1);

  const uint32_t edited = AddGame(*server, DotFile("kaboom"), "keep_latest: true");
  EXPECT_EQ(Played(*server, Versioned("kaboom", edited)).result().steps(), 60);
  EXPECT_EQ(LatestOf(*server, "kaboom"), 1);
  EXPECT_THAT(UploadedNames(*server), IsEmpty());
}

TEST(Uploads, AVersionThatIsTakenByAnotherSourceIsRefused) {
  const TestServer server;
  const int version = static_cast<int>(AddGame(*server, DotFile(), "validate_only: true"));
  ASSERT_EQ(server.store().games().AddGame({"dot", version, "", "guests", "{}"}), absl::OkStatus());
  EXPECT_THAT(Adding(*server, DotFile()), Fails(kAlreadyExists, "another source"));
  EXPECT_THAT(server->StatusOf<v1::GetGameResponse>("game: 'dot'"), Fails(kNotFound, "damaged"));
}

TEST(Uploads, AreListedAmongTheBuiltInGamesInPagesOfAnySize) {
  const TestServer server;
  for (const char* name : {"zz", "aa", "ab", "ac", "ad", "dot"}) AddGame(*server, DotFile(name));
  AddGame(*server, DotFile("pong"), "keep_latest: true");
  EXPECT_THAT(UploadedNames(*server), ElementsAre("aa", "ab", "ac", "ad", "dot", "zz"));
  const auto whole = server->Get<v1::ListGamesResponse>();
  for (const int size : {1, 2, 3}) {
    v1::ListGamesResponse joined;
    std::string token;
    do {
      const auto page = server->Get<v1::ListGamesResponse>(Field("page_token", token) +
                                                           "page_size: " + std::to_string(size));
      joined.mutable_games()->MergeFrom(page.games());
      token = page.next_page_token();
    } while (!token.empty());
    EXPECT_EQ(TextOf(joined), TextOf(whole));
  }
}

TEST(Uploads, WhatIsNotThereIsAnsweredWithWhatIs) {
  const TestServer server;
  const std::string version = std::to_string(AddGame(*server, DotFile("dodge")));
  EXPECT_THAT(server->StatusOf<v1::CreateMatchesResponse>("game: 'dodeg'"),
              Fails(kNotFound, "\"dodge\"?"));
  EXPECT_THAT(server->StatusOf<v1::GetGameSourceResponse>("game: 'dodge' version: 4"),
              Fails(kNotFound, "the latest is " + version));
  EXPECT_THAT(server->StatusOf<v1::GetGameSourceResponse>("game: 'chess'"),
              Fails(kFailedPrecondition, "C++"));
  EXPECT_THAT(server->Get<v1::ListReplaysResponse>("filter {game: 'dodge'}"), Is(""));
}

TEST(Uploads, EachLimitIsNamedAndSparesWhatIsStoredAlready) {
  TestServer server({.limits = {.share_percent = 50, .name_bytes = 16, .games = 4}});
  EXPECT_THAT(Adding(*server, DotFile(std::string(17, 'a'))), Fails(kInvalidArgument, "16 bytes"));
  for (const int seconds : {1, 2}) AddGame(*server, DotFile("dot", seconds));
  EXPECT_THAT(Adding(*server, DotFile("dot", 3)), Fails(kResourceExhausted, "share of 2 uploaded"));
  for (const int seconds : {3, 4}) AddGame(server.admin(), DotFile("dot", seconds));
  EXPECT_THAT(Adding(server.admin(), DotFile("dot", 5)), Fails(kResourceExhausted, "limit of 4"));
  EXPECT_EQ(Adding(*server, DotFile("dot", 1)), absl::OkStatus());

  server.options().limits = {.games_bytes = 250};
  server.Restart();
  EXPECT_THAT(Adding(server.admin(), DotFile("dot", 5)), Fails(kResourceExhausted, "250 bytes"));
  server.options().limits = {.reserve_bytes = int64_t{1} << 60};
  server.Restart();
  EXPECT_THAT(Adding(server.admin(), DotFile("dot", 5)), Fails(kResourceExhausted, "disk"));
}

TEST(Uploads, ALiveMatchOutlastsACrashWithTheRulesThatItBeganWith) {
  TestServer server;
  AddGame(*server, DotFile("dot", 1));
  const std::vector<v1::CreatedMatch> matches = server->Create("game: 'dot'");
  server->Sit(matches[0]).seats[0].Play("hold");
  AddGame(*server, DotFile("dot", 2));
  server.Crash();
  EXPECT_EQ(server->Sit(matches[0]).seats[0].NextPrompt().decision(), 2);
  PlayOut(*server, matches);
  EXPECT_EQ(server->MatchOf(matches[0].id()).result().steps(), 60);
}

TEST(Uploads, AGameThatMeetsALimitEndsItsOwnMatchAlone) {
  const TestServer server;
  AddGame(*server, kFloodFile);
  AddGame(*server, DotFile());
  const std::vector matches = {server->Create("game: 'flood'")[0],
                               server->Create("game: 'dot'")[0]};
  PlayOut(*server, matches);
  const v1::Result flooded = server->MatchOf(matches[0].id()).result();
  EXPECT_EQ(flooded.end(), v1::END_ABORTED);
  EXPECT_THAT(flooded.reason(), HasSubstr("50"));
  EXPECT_EQ(server->MatchOf(matches[1].id()).result().steps(), 60);
  EXPECT_THAT(server->Verify(IdsOf(matches)), Is("verified: 2"));
}

TEST(Uploads, NeitherTheMetricsNorTheMemoryGrowWithTheirNumber) {
  const TestServer server({.sync = Sync::kProcess});
  const auto use_games = [&](int first, int count) {
    for (int number = first; number < first + count; ++number) {
      const std::string name = "dot" + std::to_string(number);
      AddGame(*server, DotFile(name));
      const std::string id = server->Create(Field("game", name))[0].id();
      server.admin().Get<v1::AbortMatchResponse>(Field("match_id", id));
    }
    return Scrape(server.http_address());
  };
  const Samples before = use_games(100, 40);
  const Samples after = use_games(200, 80);
  EXPECT_EQ(after.size(), before.size());
  EXPECT_EQ(after.at(R"x(odeon_matches_ended_total{end="aborted",game="(uploaded)"})x"), 120);
  EXPECT_EQ(after.at("odeon_memory_charged_bytes"), before.at("odeon_memory_charged_bytes"));
  EXPECT_EQ(Played(*server, "game: 'dot100'").result().steps(), 60);
}

}  // namespace
}  // namespace odeon::harness
