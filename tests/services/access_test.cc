// Who may make which call, and how a server may listen.

#include <absl/strings/str_cat.h>
#include <absl/strings/str_replace.h>

#include <array>
#include <set>

#include "odeon/services/server/gate.h"
#include "odeon/v1/tournaments.pb.h"
#include "odeon/v1/worlds.pb.h"
#include "services/harness/certificate.h"
#include "services/harness/test_server.h"

namespace odeon::harness {
namespace {

using enum absl::StatusCode;

// The callers are a guest, a seat of the match, a seat of another, a player and the admin. Each is
// served (+), denied (-) or unauthenticated (?).
struct Rule {
  const char* method;
  const char* request;
  const char* without_guests;
  const char* with_guests;
};

constexpr auto kRules = std::to_array<Rule>({
    {"GameRunner.ListGames", "", "?++++", "+++++"},
    {"GameRunner.GetGame", "game: 'tic_tac_toe'", "?++++", "+++++"},
    {"GameRunner.AddGame", "source: '{}'", "?--++", "+++++"},
    {"GameRunner.GetGameSource", "game: 'pong'", "?++++", "+++++"},
    {"GameRunner.CreateMatches", "game: 'tic_tac_toe'", "?--++", "+++++"},
    {"GameRunner.CreateMatches", "game: 'tic_tac_toe' seats {player: 'ann'} seats {}", "?--++",
     "---++"},
    {"GameRunner.CreateMatches", "game: 'tic_tac_toe' seats {player: 'bob'} seats {}", "?---+",
     "----+"},
    {"GameRunner.CreateMatches", "game: 'tic_tac_toe' keep: true", "?---+", "----+"},
    {"GameRunner.GetMatch", "match_id: 'ID'", "?+-++", "+++++"},
    {"GameRunner.ListMatches", "", "?--++", "+++++"},
    {"GameRunner.AbortMatch", "match_id: 'ID'", "?---+", "----+"},
    {"GameRunner.AbortMatch", "match_id: 'ID' seat_tokens: ['FIRST', 'FIRST']", "?---+", "----+"},
    {"GameRunner.AbortMatch", "match_id: 'ID' seat_tokens: ['FIRST', 'SECOND']", "?+-++", "+++++"},
    {"GameRunner.Play", "", "?++++", "+++++"},
    {"GameRunner.Watch", "match_id: 'ID'", "?+-++", "+++++"},
    {"GameRunner.Watch", "match_id: 'ID' seat: 0", "?+--+", "-+--+"},
    {"GameRunner.Watch", "match_id: 'ID' seat: 1", "?---+", "----+"},
    {"GameRunner.Watch", "match_id: 'ID' seat_token: 'SECOND'", "?+-++", "+++++"},
    {"GameRunner.Watch", "match_id: 'ID' seat_token: 'FOREIGN'", "?----", "-----"},
    {"GameRunner.Watch", "match_id: 'ID' referee: true", "?---+", "----+"},
    {"Replays.ListReplays", "", "?--++", "+++++"},
    {"Replays.BatchGetResults", "match_ids: 'ID'", "?+-++", "+++++"},
    {"Replays.GetReplay", "match_id: 'ID'", "?+-++", "+++++"},
    {"Replays.StreamReplay", "replay {match_id: 'ID'}", "?+-++", "+++++"},
    {"Replays.ExportReplays", "match_id: 'ID'", "?+-++", "+++++"},
    {"Replays.ExportReplays", "", "?--++", "+++++"},
    // An empty file is refused (x), but only to a caller who has got that far.
    {"Replays.ImportReplays", "", "?---x", "----x"},
    {"Replays.Backup", "", "?---+", "----+"},
    {"Replays.VerifyReplays", "match_ids: 'ID'", "?--++", "+++++"},
    {"Replays.DeleteReplays", "match_ids: 'ID'", "?---+", "----+"},
    {"Worlds.AddWorld", "path: 'pair' data: 'a b' last: true", "?--++", "+++++"},
    {"Worlds.GenerateWorld", "generator: 'maze'", "?--++", "+++++"},
    {"Worlds.ListGenerators", "", "?++++", "+++++"},
    {"Worlds.ListWorlds", "", "?--++", "+++++"},
    {"Worlds.GetWorld", "world: 'maze'", "?--++", "+++++"},
    {"Worlds.DownloadWorld", "world: 'maze'", "?--++", "+++++"},
    {"Worlds.StreamWorld", "world: 'maze'", "?--++", "+++++"},
    {"Worlds.FindPath", "world: 'maze' start: '1,1' goal: '1,1'", "?--++", "+++++"},
    {"Worlds.RenderWorld", "world: 'maze' pixels: 16", "?--++", "+++++"},
    {"Worlds.DeleteWorld", "world: 'maze'", "?---+", "----+"},
    {"Training.GetLayout", "game: 'tic_tac_toe'", "?++++", "+++++"},
    {"Training.Train", "open {game {game: 'tic_tac_toe'} count: 1}", "?--++", "+++++"},
    {"Tournaments.CreateTournament", "plan {name: 'other'}", "?---+", "----+"},
    {"Tournaments.GetTournament", "name: 'ID'", "?--++", "+++++"},
    {"Tournaments.ListTournaments", "", "?--++", "+++++"},
    {"Tournaments.WatchTournament", "name: 'ID'", "?--++", "+++++"},
    {"Tournaments.WatchTournament", "name: 'ID' host: true", "?---+", "----+"},
    {"Tournaments.GetCrossTable", "name: 'ID'", "?--++", "+++++"},
    {"Tournaments.ListTournamentGames", "name: 'ID'", "?--++", "+++++"},
    // The admin must name an entrant.
    {"Tournaments.EnterTournament", "name: 'ID'", "?--+x", "---+x"},
    {"Tournaments.EnterTournament", "name: 'ID' entrant {name: 'c' bot: 'first'}", "?---+",
     "----+"},
    {"Tournaments.ChangeEntrant", "name: 'ID' entrant: 'ann' change: ENTRANT_CHANGE_WITHDRAW",
     "?--++", "---++"},
    {"Tournaments.ChangeEntrant", "name: 'ID' entrant: 'bob' change: ENTRANT_CHANGE_WITHDRAW",
     "?---+", "----+"},
    {"Tournaments.ChangeEntrant", "name: 'ID' entrant: 'ann' change: ENTRANT_CHANGE_DISQUALIFY",
     "?---+", "----+"},
    {"Tournaments.ControlTournament", "name: 'ID' control: CONTROL_STOP", "?---+", "----+"},
    {"Tournaments.DeleteTournament", "name: 'ID'", "?---+", "----+"},
    {"Players.AddPlayer", "name: 'ID'", "?---+", "----+"},
    {"Players.ListPlayers", "", "?---+", "----+"},
    {"Players.RevokePlayer", "name: 'bob'", "?---+", "----+"},
});

char MarkOfCall(const Client& client, const std::string& name, const std::string& text) {
  namespace pb = google::protobuf;
  const pb::MethodDescriptor& method =
      *pb::DescriptorPool::generated_pool()->FindMethodByName("odeon.v1." + name);
  const std::unique_ptr<pb::Message> request(
      pb::MessageFactory::generated_factory()->GetPrototype(method.input_type())->New());
  ParseInto(text, *request);
  const auto call =
      client.Open(absl::StrCat("/", method.service()->full_name(), "/", method.name()));
  call->Write(request->SerializeAsString());
  call->CloseWrites();
  if (call->Read()) return '+';
  const absl::StatusCode code = call->Finish().code();
  return code == kPermissionDenied ? '-' : code == kUnauthenticated ? '?' : 'x';
}

class Rights : public testing::TestWithParam<bool> {};

TEST_P(Rights, OfEveryCallerToEveryCall) {
  const TestServer server({.sync = Sync::kProcess, .guests = GetParam()});
  const Client admin = server.admin();
  const std::string player = admin.AddPlayer("ann");
  const std::string revoked = admin.AddPlayer("gone");
  admin.Get<v1::RevokePlayerResponse>("name: 'gone'");
  admin.AddPlayer("bob");
  for (const auto maze = admin.Begin<v1::GenerateWorldResponse>("generator: 'maze'");
       maze->Read();) {
  }
  const std::string foreign = admin.Create("game: 'tic_tac_toe'")[0].seat_tokens(0);
  for (const Rule& rule : kRules) {
    std::string outcomes;
    for (int caller = 0; caller < 7; ++caller) {
      const v1::CreatedMatch match = admin.Create("game: 'tic_tac_toe'")[0];
      if (std::string_view(rule.method).starts_with("Replays"))
        admin.Get<v1::AbortMatchResponse>(Field("match_id", match.id()));
      if (std::string_view(rule.method).starts_with("Tournaments")) {
        admin.Get<v1::CreateTournamentResponse>(
            "plan {" + Field("name", match.id()) +
            "game: 'tic_tac_toe' open: true entrants {name: 'ann' player: 'ann'} "
            "entrants {name: 'bob' player: 'bob'}}");
      }
      const std::array<std::string, 7> tokens = {
          "", match.seat_tokens(0), foreign, player, TestServer::kAdminToken, revoked, match.id()};
      outcomes += MarkOfCall(server->As(tokens[caller]), rule.method,
                             absl::StrReplaceAll(rule.request, {{"ID", match.id()},
                                                                {"FIRST", match.seat_tokens(0)},
                                                                {"SECOND", match.seat_tokens(1)},
                                                                {"FOREIGN", foreign}}));
    }
    // A revoked token and a wrong one are never taken for none.
    EXPECT_EQ(outcomes, absl::StrCat(GetParam() ? rule.with_guests : rule.without_guests, "??"))
        << rule.method << " " << rule.request;
  }
}

INSTANTIATE_TEST_SUITE_P(Guests, Rights, testing::Bool());

TEST(Access, TheRulesCoverEveryMethodOfEveryService) {
  const TestServer server;
  const auto call = server->Open("/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo");
  call->Write("\x3a\x01*");
  const std::string listed = call->Read().value();
  std::set<std::string> served;
  for (size_t at = 0; (at = listed.find("odeon.v1.", at + 1)) != std::string::npos;) {
    const auto* service = google::protobuf::DescriptorPool::generated_pool()->FindServiceByName(
        listed.substr(at, listed[at - 1]));
    for (int i = 0; i < service->method_count(); ++i)
      served.insert(absl::StrCat(service->name(), ".", service->method(i)->name()));
  }
  std::set<std::string> ruled;
  for (const Rule& rule : kRules) ruled.insert(rule.method);
  EXPECT_EQ(ruled, served);
}

TEST(Access, HealthNeedsNoToken) { EXPECT_TRUE(TestServer({.guests = false})->IsServing()); }

TEST(Access, TheSchemeOfTheHeaderIsBearerInAnyCase) {
  const TestServer server;
  const auto status = [&](const std::string& header) {
    const auto channel = Channel::To(server.grpc_address());
    const auto call = channel->Open("/odeon.v1.Players/ListPlayers", header);
    call->Write("");
    call->CloseWrites();
    while (call->Read()) {
    }
    return call->Finish();
  };
  EXPECT_EQ(status(absl::StrCat("bearer  ", TestServer::kAdminToken)), absl::OkStatus());
  EXPECT_THAT(status(TestServer::kAdminToken), Fails(kUnauthenticated, "Bearer TOKEN"));
}

TEST(Access, GuestsAreToldApartByAddressOrByIpv6Network) {
  using hosting::AccountAt;
  EXPECT_EQ(AccountAt("ipv4:192.0.2.1:1000"), AccountAt("ipv4:192.0.2.1:2000"));
  EXPECT_NE(AccountAt("ipv4:192.0.2.1:1000"), AccountAt("ipv4:192.0.2.2:1000"));
  EXPECT_EQ(AccountAt("ipv6:%5B2001:db8::1%5D:1000"), AccountAt("ipv6:[2001:db8::2]:2000"));
  EXPECT_NE(AccountAt("ipv6:[2001:db8:0:1::1]:1000"), AccountAt("ipv6:[2001:db8:0:2::1]:1000"));
}

TEST(Listening, BeyondLoopbackNeedsTlsOrConsentAndThenAdmitsNoGuests) {
  const TemporaryFolder folder;
  EXPECT_THAT(
      Server::Start({.database = folder.path() / "odeon.db", .listen = "0.0.0.0:0"}, {}).status(),
      Fails(kInvalidArgument, "--insecure"));
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));

  const TestServer server({.listen = "0.0.0.0:0", .insecure = true});
  EXPECT_THAT(server->StatusOf<v1::ListGamesResponse>(""), Fails(kUnauthenticated, "no guests"));
  EXPECT_EQ(server.admin().StatusOf<v1::ListGamesResponse>(""), absl::OkStatus());
}

TEST(Listening, WithTlsServesOnlyClientsThatTrustItsCertificate) {
  const Certificate own = NewCertificate();
  const TestServer server({.tls = TlsIdentity{own.certificate, own.private_key}});
  const Client secure(server.grpc_address(), own.certificate);
  secure.Sit("game: 'tic_tac_toe'").Alternate({"1", "4", "2", "5", "3"});
  EXPECT_EQ(server->Get<v1::ListReplaysResponse>().matches_size(), 1);
  for (const std::string& trusted : {std::string(), NewCertificate().certificate}) {
    EXPECT_THAT(Client(server.grpc_address(), trusted).StatusOf<v1::ListGamesResponse>(""),
                Fails(kUnavailable));
  }
}

TEST(Listening, AKeyThatIsNotTheCertificatesIsNamed) {
  const TemporaryFolder folder;
  const TlsIdentity mixed{NewCertificate().certificate, NewCertificate().private_key};
  EXPECT_THAT(Server::Start({.database = folder.path() / "odeon.db", .tls = mixed}, {}).status(),
              Fails(kFailedPrecondition, "belong together"));
}

}  // namespace
}  // namespace odeon::harness
