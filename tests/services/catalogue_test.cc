// What a client can learn before any match: the services, their health and the games.

#include <algorithm>
#include <string>
#include <vector>

#include "services/harness/test_server.h"

namespace odeon::harness {
namespace {

using enum absl::StatusCode;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsSupersetOf;
using testing::Optional;

std::optional<std::string> FirstReply(const Client& client, const std::string& method,
                                      const std::string& request) {
  const std::unique_ptr<Call> call = client.Open(method);
  call->Write(request);
  call->CloseWrites();
  return call->Read();
}

TEST(Server, ReportsThatItIsServing) {
  const TestServer server;
  const std::string serving = "\x08\x01";
  for (const char* request : {"", "\x0a\x13odeon.v1.GameRunner", "\x0a\x10odeon.v1.Replays"}) {
    EXPECT_EQ(FirstReply(*server, "/grpc.health.v1.Health/Check", request), serving) << request;
  }
}

TEST(Server, ListsItsServicesByReflection) {
  const TestServer server;
  const std::string list_services = "\x3a\x01*";
  EXPECT_THAT(FirstReply(*server, "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo",
                         list_services),
              Optional(AllOf(HasSubstr("odeon.v1.GameRunner"), HasSubstr("odeon.v1.Replays"))));
}

TEST(Catalogue, ListsGamesByNameWithoutTheirSchemas) {
  const TestServer server;
  const auto page = server->Get<v1::ListGamesResponse>();
  std::vector<std::string> names;
  for (const v1::Game& game : page.games()) {
    names.push_back(game.name());
    EXPECT_GE(game.version(), 1);
    EXPECT_NE(game.summary(), "");
    EXPECT_EQ(game.kinds_size(), 0);
  }
  EXPECT_THAT(names, IsSupersetOf({"connect_four", "goofspiel", "kuhn_poker", "tic_tac_toe"}));
  EXPECT_TRUE(std::ranges::is_sorted(names));
  EXPECT_EQ(page.next_page_token(), "");
}

TEST(Catalogue, PagesAddUpToTheWholeList) {
  const TestServer server;
  const auto whole = server->Get<v1::ListGamesResponse>();
  for (const int size : {1, 5, whole.games_size()}) {
    v1::ListGamesResponse joined;
    std::string token;
    for (int pages = 0; pages == 0 || (!token.empty() && pages <= whole.games_size()); ++pages) {
      const auto page = server->Get<v1::ListGamesResponse>(Field("page_token", token) +
                                                           "page_size: " + std::to_string(size));
      EXPECT_LE(page.games_size(), size);
      joined.mutable_games()->MergeFrom(page.games());
      token = page.next_page_token();
    }
    EXPECT_EQ(TextOf(joined), TextOf(whole)) << size;
  }
}

TEST(Catalogue, GivesTheSchemaUnderTheSettingsAskedFor) {
  const TestServer server;
  const v1::Game game =
      server->Get<v1::GetGameResponse>("game: 'goofspiel' settings {key: 'cards' value: '4'}")
          .game();
  EXPECT_THAT(game.settings(0), Is(R"(name: "cards" help: "Cards in each hand, and prizes."
                                      allowed: "1 to 52" default_value: "13" value: "4")"));
  EXPECT_THAT(game.actions(), ElementsAre(Is(R"(
      name: "bid" move_count: 4
      choices {name: "card" domain {type: TYPE_INTEGER min: 1 max: 4}})")));
  EXPECT_EQ(game.kinds(1).count(), 2);
  EXPECT_EQ(game.events(0).name(), "move_failed");
  EXPECT_EQ(game.min_return(), -1);
  EXPECT_EQ(game.max_return(), 1);
}

TEST(Catalogue, MistakesAreAnsweredWithTheNearestKnownNames) {
  const TestServer server;
  const auto expect = [&](const std::string& request, absl::StatusCode code, const char* cause) {
    EXPECT_THAT(server->StatusOf<v1::GetGameResponse>(request), Fails(code, cause));
    EXPECT_THAT(server->StatusOf<v1::CreateMatchesResponse>(request), Fails(code, cause));
  };
  expect("game: 'conect_four'", kNotFound, R"(did you mean "connect_four")");
  expect("", kNotFound, "choose from");
  expect("game: 'goofspiel' version: 9", kNotFound, "the latest is 1");
  expect("game: 'goofspiel' version: 4294967295", kNotFound, "the latest is 1");
  expect("game: 'goofspiel' settings {key: 'card' value: '4'}", kInvalidArgument,
         R"(did you mean "cards")");
  expect("game: 'goofspiel' settings {key: 'cards' value: '53'}", kInvalidArgument, "1 to 52");
  // Echoed whole, it would pass gRPC's limit on a status, and the cause would be lost.
  expect(Field("game", std::string(100'000, 'x')), kNotFound, "unknown game");
}

}  // namespace
}  // namespace odeon::harness
