// Players, their seats, and the end of their tokens.

#include <fstream>
#include <sstream>

#include "services/harness/test_server.h"

namespace odeon::harness {
namespace {

using enum absl::StatusCode;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr const char* kAnnAndOpen = "game: 'tic_tac_toe' seats {player: 'ann'} seats {}";

std::shared_ptr<NoticeStream> TakeOwnSeats(const Client& player) {
  std::shared_ptr<NoticeStream> stream = player.Play();
  stream->Send(Parse<v1::PlayRequest>("commands {take {player_seats: true tag: 7}}"));
  EXPECT_THAT(stream->Next(&v1::Notice::has_receipt).receipt(),
              Is("verdict: VERDICT_ACCEPTED tag: 7"));
  return stream;
}

TEST(Players, AreListedByNameInPagesAndOutliveTheServer) {
  TestServer server;
  const std::string token = server.admin().AddPlayer("zoë'; --");
  server.admin().AddPlayer("ann");
  server.admin().Get<v1::RevokePlayerResponse>("name: 'ann'");
  server.Crash();
  const auto first = server.admin().Get<v1::ListPlayersResponse>("page_size: 1");
  const auto second =
      server.admin().Get<v1::ListPlayersResponse>(Field("page_token", first.next_page_token()));
  EXPECT_EQ(first.players(0).name(), "ann");
  EXPECT_TRUE(first.players(0).revoked());
  ASSERT_EQ(second.players_size(), 1);
  EXPECT_EQ(second.players(0).name(), "zoë'; --");
  EXPECT_EQ(server->As(token).StatusOf<v1::ListGamesResponse>(""), absl::OkStatus());
}

TEST(Players, ARefusalThatWouldNotFitInTheTrailersIsCutBetweenCharacters) {
  const TestServer server({.limits = {.name_bytes = 1024}});
  std::string name = "ann";
  while (name.size() < 1020) name += "é";
  for (const char* const last : {"1", "2", "3"}) server.admin().AddPlayer(name + last);
  const absl::Status status = server.admin().StatusOf<v1::RevokePlayerResponse>("name: 'ann'");
  EXPECT_THAT(status, Fails(kNotFound, "did you mean"));
  EXPECT_THAT(std::string(status.message()), testing::EndsWith("é..."));
}

TEST(Players, NoTokenIsStored) {
  TestServer server;
  const std::string player = server.admin().AddPlayer("annabel");
  const std::string seat =
      server->Create("game: 'tic_tac_toe' request_id: 'a request to remember'")[0].seat_tokens(0);
  server.Restart();
  std::ostringstream file;
  file << std::ifstream(server.database()).rdbuf();
  EXPECT_THAT(file.str(), HasSubstr("annabel"));
  for (const std::string& token : {player, seat, std::string(TestServer::kAdminToken)}) {
    EXPECT_THAT(file.str(), Not(HasSubstr(token)));
  }
}

TEST(Players, WrongNamesAreRefusedWithTheirCause) {
  const TestServer server;
  const Client admin = server.admin();
  admin.AddPlayer("annabel");
  const auto add = [&](const std::string& name) {
    return admin.StatusOf<v1::AddPlayerResponse>(Field("name", name));
  };
  EXPECT_THAT(add("annabel"), Fails(kAlreadyExists, "revoke it"));
  EXPECT_THAT(add(""), Fails(kInvalidArgument, "needs a name"));
  EXPECT_THAT(add("a\nb"), Fails(kInvalidArgument, "control"));
  EXPECT_THAT(add("annabel "), Fails(kInvalidArgument, "space"));
  EXPECT_THAT(add(std::string(129, 'a')), Fails(kInvalidArgument, "128 bytes"));
  EXPECT_EQ(add(std::string(128, 'a')), absl::OkStatus());
  EXPECT_THAT(admin.StatusOf<v1::RevokePlayerResponse>("name: 'anabel'"),
              Fails(kNotFound, "did you mean \"annabel\""));
  EXPECT_THAT(admin.StatusOf<v1::CreateMatchesResponse>(kAnnAndOpen), Fails(kNotFound, "\"ann\""));
}

TEST(PlayersSeats, ThosePresentAndFutureComeOnOneStreamFromEveryWorker) {
  const TestServer server(3);
  const Client ann = server->As(server.admin().AddPlayer("ann"));
  std::vector<std::string> created;
  const auto create_three = [&] {
    for (int count = 0; count < 3; ++count) {
      const v1::CreatedMatch match = server.admin().Create(kAnnAndOpen)[0];
      EXPECT_THAT(match.seat_tokens(), ElementsAre("", testing::StartsWith("seat_")));
      created.push_back(match.id());
    }
  };
  create_three();
  const auto stream = TakeOwnSeats(ann);
  create_three();
  std::vector<std::string> seated(created.size());
  for (std::string& id : seated) id = stream->Next(&v1::Notice::has_seated).seated().match_id();
  EXPECT_THAT(seated, testing::UnorderedElementsAreArray(created));
}

TEST(PlayersSeats, GoToNobodyElse) {
  const TestServer server;
  server.admin().AddPlayer("ann");
  const Client bob = server->As(server.admin().AddPlayer("bob"));
  server.admin().Create(kAnnAndOpen);
  const auto bobs = TakeOwnSeats(bob);
  bobs->call().CloseWrites();
  EXPECT_THAT(bobs->Rest(), testing::IsEmpty());
  for (const Client& other : {*server, server.admin()}) {
    const auto stream = other.Play();
    stream->Send(Parse<v1::PlayRequest>("commands {take {player_seats: true}}"));
    EXPECT_THAT(stream->Next().receipt(), IsRefusal(v1::VERDICT_BAD_TOKEN));
  }
}

TEST(PlayersSeats, MayBeWatchedByTheirPlayerAlone) {
  const TestServer server;
  const Client ann = server->As(server.admin().AddPlayer("ann"));
  const std::string match = Field("match_id", server.admin().Create(kAnnAndOpen)[0].id());
  EXPECT_TRUE(
      NoticeStream(ann.Begin<v1::WatchResponse>(match + "seat: 0")).Next().seated().has_seat());
  EXPECT_THAT(ann.StatusOf<v1::WatchResponse>(match + "seat: 1"), Fails(kPermissionDenied));
}

TEST(Revocation, EndsOpenStreamsAndANewTokenGetsTheSeatsBack) {
  const TestServer server;
  const Client ann = server->As(server.admin().AddPlayer("ann"));
  const Client bob = server->As(server.admin().AddPlayer("bob"));
  const v1::CreatedMatch match = server.admin().Create(kAnnAndOpen)[0];
  const auto playing = TakeOwnSeats(ann);
  NoticeStream watching = ann.Watch(match.id());
  Seat other(bob.Play(), match.seat_tokens(1));

  server.admin().Get<v1::RevokePlayerResponse>("name: 'ann'");
  EXPECT_THAT(playing->Finish(), Fails(kUnauthenticated, "revoked"));
  EXPECT_THAT(watching.Finish(), Fails(kUnauthenticated, "revoked"));
  EXPECT_THAT(other.News(), testing::SizeIs(1));
  EXPECT_THAT(server.admin().StatusOf<v1::CreateMatchesResponse>(kAnnAndOpen),
              Fails(kFailedPrecondition, "revoked"));

  const auto again = TakeOwnSeats(server->As(server.admin().AddPlayer("ann")));
  EXPECT_EQ(again->Next().seated().match_id(), match.id());
  EXPECT_THAT(ann.StatusOf<v1::ListGamesResponse>(""), Fails(kUnauthenticated));
}

TEST(Aborting, IsForTheCreatorAlsoAfterARestartAndTellsEveryoneWhy) {
  TestServer server;
  const std::string ann = server.admin().AddPlayer("ann");
  const v1::CreatedMatch match = server->As(ann).Create("game: 'tic_tac_toe'")[0];
  server.Restart();
  Table table = server->Sit(match);
  NoticeStream watcher = server->Watch(match.id());
  const auto abort = [&](const std::string& reason) {
    return server->As(ann).StatusOf<v1::AbortMatchResponse>(Field("match_id", match.id()) +
                                                            Field("reason", reason));
  };
  EXPECT_THAT(abort(std::string(129, 'x')), Fails(kInvalidArgument, "128 bytes"));
  EXPECT_EQ(abort("rain"), absl::OkStatus());
  const std::string ended = "end: END_ABORTED reason: 'aborted by ann: rain' returns: [0, 0]";
  EXPECT_THAT(table.seats[1].NextEnd(), Is(ended));
  EXPECT_THAT(watcher.Rest().back().ended(), Is(ended));
  EXPECT_THAT(abort(""), Fails(kFailedPrecondition, "has ended"));
  EXPECT_THAT(server->Verify({match.id()}), Is("verified: 1"));
}

}  // namespace
}  // namespace odeon::harness
