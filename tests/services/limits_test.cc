// No client takes more than its share, and none is dropped for a burst.

#include <absl/strings/str_cat.h>

#include <optional>

#include "eventually.h"
#include "services/harness/metrics_page.h"
#include "services/harness/play_out.h"
#include "services/harness/test_server.h"

namespace odeon::harness {
namespace {

using enum absl::StatusCode;
using hosting::kKiB;
using hosting::kMiB;

absl::Status Creating(const Client& client, int count) {
  return client.StatusOf<v1::CreateMatchesResponse>(
      absl::StrCat("game: 'tic_tac_toe' count: ", count));
}

double Charged(const TestServer& server) {
  return Scrape(server.http_address()).at("odeon_memory_charged_bytes");
}

// Makes every view of the table's match 200 KB long.
void Inflate(Table& table) {
  for (int key = 0; key < 13; ++key)
    table.seats[0].Annotate(std::to_string(key), std::string(16'000, 'v'), true);
}

TEST(Shares, OfMatchesAreEachPlayersAndEachAddressesOwn) {
  TestServer server({.limits = {.share_percent = 30, .live_matches = 10}});
  const std::string ann = server.admin().AddPlayer("ann");
  const auto anns = server->As(ann).Create("game: 'tic_tac_toe' count: 3");
  server.Restart();
  EXPECT_THAT(Creating(server->As(ann), 1), Fails(kResourceExhausted, "share of 3 live matches"));
  EXPECT_EQ(Creating(*server, 3), absl::OkStatus());
  EXPECT_THAT(Creating(Client(server.grpc_address()), 1), Fails(kResourceExhausted, "share of 3"));
  EXPECT_EQ(Creating(server.admin(), 4), absl::OkStatus());
  EXPECT_THAT(Creating(server.admin(), 1), Fails(kResourceExhausted, "limit of 10 live matches"));
  PlayOut(*server, anns);
  EXPECT_EQ(Creating(server->As(ann), 3), absl::OkStatus());
}

TEST(Shares, OfStreamsLeaveRoomForOthersAndComeBack) {
  const TestServer server({.limits = {.streams = 8}});
  const Client ann = server->As(server.admin().AddPlayer("ann"));
  const std::string id = server->Create("game: 'tic_tac_toe'")[0].id();
  std::optional<NoticeStream> first = server->Watch(id);
  const NoticeStream second = server->Watch(id);
  EXPECT_THAT(server->Play()->Finish(), Fails(kResourceExhausted, "share of 2 open streams"));
  ann.Watch(id);
  first.reset();
  EXPECT_TRUE(
      Eventually([&] { return server->Begin<v1::WatchResponse>(Field("match_id", id))->Read(); }));
}

TEST(Shares, OfCallsLeaveRoomForOthers) {
  const TestServer server({.limits = {.calls = 8}});
  const Client ann = server->As(server.admin().AddPlayer("ann"));
  std::optional<TappedStore::Hold> hold(server.store());
  const double idle = Charged(server);
  const auto first = server->Begin<v1::CreateMatchesResponse>("game: 'tic_tac_toe'");
  hold->AwaitCommit();
  const double one = Charged(server);
  ASSERT_GT(one, idle);
  const auto second = server->Begin<v1::ListMatchesResponse>("");
  ASSERT_TRUE(Eventually([&] { return Charged(server) > one; }));
  EXPECT_THAT(server->StatusOf<v1::ListGamesResponse>(""),
              Fails(kResourceExhausted, "share of 2 calls"));
  EXPECT_EQ(ann.StatusOf<v1::ListGamesResponse>(""), absl::OkStatus());
  hold.reset();
  EXPECT_TRUE(first->Read() && second->Read());
  EXPECT_EQ(server->StatusOf<v1::ListGamesResponse>(""), absl::OkStatus());
}

TEST(Shares, MoreStreamsBuyAClientNoMoreOfAWorkersTime) {
  const TestServer server;
  Table table = server->Sit("game: 'tic_tac_toe'");
  const Client ann = server->As(server.admin().AddPlayer("ann"));
  std::vector<std::shared_ptr<NoticeStream>> streams(32);
  for (auto& stream : streams) {
    stream = ann.Play();
    stream->Send({});
    ASSERT_EQ(stream->call().Read(), "");
  }
  const auto judged = [&] {
    return Scrape(server.http_address()).at(R"(odeon_refusals_total{reason="malformed"})");
  };
  v1::PlayRequest frame;
  for (int count = 0; count < 4096; ++count) frame.add_commands();
  {
    // Nothing is answered meanwhile, so the worker gets just what the client may have unanswered.
    const TappedStore::Hold hold(server.store());
    table.seats[0].Send("act {decision: 1 move: '5'}");
    hold.AwaitCommit();
    for (const auto& stream : streams) stream->Send(frame);
    EXPECT_TRUE(Eventually([&] { return judged() >= 16'384; }));
    EXPECT_EQ(judged(), 16'384);
  }
  EXPECT_TRUE(Eventually([&] { return judged() == 32 * 4096; }));
}

TEST(Budget, PastItNewWorkIsRefusedAndWhatWasAdmittedFinishesAndIsGivenBack) {
  const TestServer server({.limits = {.memory_bytes = 64 * kMiB}});
  const double idle = Charged(server);
  EXPECT_THAT(Creating(*server, 300), Fails(kResourceExhausted, "share of 25%"));
  std::vector<v1::CreatedMatch> admitted;
  for (const int count : {500, 1}) {
    const std::string request = absl::StrCat("game: 'tic_tac_toe' count: ", count);
    const auto matches = server.admin().Create(request);
    admitted.insert(admitted.end(), matches.begin(), matches.end());
  }
  EXPECT_THAT(Creating(server.admin(), 500), Fails(kResourceExhausted, "memory budget of 64 MiB"));
  PlayOut(*server, admitted);
  EXPECT_TRUE(Eventually([&] { return Charged(server) == idle; }));
}

TEST(Budget, CoversMetadata) {
  const TestServer server({.limits = {.memory_bytes = 64 * kMiB}});
  Table table = server->Sit("game: 'endless' settings {key: 'seats' value: '4'}");
  for (Seat& seat : table.seats) {
    for (int key = 0; key < 60; ++key) seat.Annotate(std::to_string(key), std::string(16'000, 'v'));
  }
  EXPECT_THAT(table.seats[3].NextReceipt(), IsRefusal(v1::VERDICT_OVER_LIMIT, "memory budget"));
  table.seats[0].Play("tick 0");
}

TEST(Messages, OneAtTheLimitIsReadAndOneOverItIsRefusedByItsSize) {
  const TestServer server;
  for (const int64_t over : {-1, 0, 1}) {
    v1::PlayRequest frame;
    frame.add_commands()->mutable_take()->set_seat_token(std::string(4 * kMiB - 15 + over, 'x'));
    ASSERT_EQ(frame.ByteSizeLong(), 4 * kMiB + over);
    const auto stream = server->Play();
    stream->Send(frame);
    if (over > 0) {
      EXPECT_THAT(stream->Finish(), Fails(kResourceExhausted, "4194304"));
    } else {
      EXPECT_THAT(stream->Next().receipt(), IsRefusal(v1::VERDICT_BAD_TOKEN));
    }
  }
}

TEST(Messages, AViewThatOutgrowsOneIsRefusedByNameInPlayAndInItsReplay) {
  const TestServer server(
      {.limits = {.metadata_write_bytes = kMiB, .metadata_seat_bytes = 8 * kMiB}});
  Table table = server->Sit("game: 'endless'");
  Seat& seat = table.seats[0];
  for (int key = 0; key < 4; ++key)
    seat.Annotate(std::to_string(key), std::string(kMiB - kKiB, 'v'));
  EXPECT_GT(seat.News().back().ByteSizeLong(), 0);
  seat.Act(1, "tick 0");
  EXPECT_GT(seat.NextPrompt().ByteSizeLong(), 4 * (kMiB - kKiB));
  seat.Annotate("one more", std::string(8 * kKiB, 'v'));
  EXPECT_THAT(seat.Rest().back().unseated().reason(),
              testing::HasSubstr("4194304 bytes a message"));

  server.admin().Get<v1::AbortMatchResponse>(Field("match_id", table.id));
  EXPECT_GT(server->ReplayOf(table.id, "step: 0").ByteSizeLong(), 4 * (kMiB - kKiB));
  EXPECT_THAT(server->StatusOf<v1::GetReplayResponse>(Field("match_id", table.id) + "step: 1"),
              Fails(kResourceExhausted, "4194304 bytes a message"));
}

TEST(Messages, TheLargestBatchFitsADefaultClientAndItsNoticesAreChunked) {
  const TestServer server({.sync = Sync::kProcess});
  const auto matches =
      server.admin().Create("game: 'endless' count: 16384 settings {key: 'steps' value: '1'}");
  EXPECT_EQ(PlayOut(*server, matches, v1::ENCODING_PLAIN).size(), 16'384);
}

TEST(Bursts, OfSeveralTimesTheLimitDoNotDropAClientThatReads) {
  const TestServer server({.limits = {.unsent_bytes = 4 * kMiB}});
  Table table = server->Sit("game: 'endless'");
  Inflate(table);
  table.seats[0].News();
  v1::PlayRequest frame;
  for (int count = 0; count < 100; ++count)
    frame.add_commands()->mutable_take()->set_seat_token(table.tokens[0]);
  const auto stream = server->Play();
  stream->Send(frame);
  stream->call().CloseWrites();
  EXPECT_EQ(std::ranges::count_if(stream->Rest(), &v1::Notice::has_prompt), 100);
  EXPECT_EQ(stream->Finish(), absl::OkStatus());
}

TEST(Bursts, AreNotKeptForAClientThatDoesNotRead) {
  const TestServer server(
      {.limits = {.unsent_bytes = 8 * kMiB}, .reading_patience = std::chrono::milliseconds(200)});
  Table table = server->Sit("game: 'endless'");
  Inflate(table);
  table.seats[0].News();
  const double before = Charged(server);
  v1::PlayRequest frame;
  for (int count = 0; count < 250; ++count)
    frame.add_commands()->mutable_take()->set_seat_token(table.tokens[0]);
  const auto stream = server->Play();
  stream->Send(frame);
  EXPECT_TRUE(table.seats[0].Rest().back().has_unseated());
  // It is answered after the whole burst has been queued.
  server->MatchOf(table.id);
  EXPECT_TRUE(Eventually([&] { return Charged(server) < before + 2 * kMiB; }));
  EXPECT_THAT(stream->Finish(), Fails(kResourceExhausted, "resynchronise"));
}

TEST(Bursts, AWatcherThatNeverReadsTakesBoundedMemoryDelaysNobodyAndIsToldToResynchronise) {
  constexpr int kSteps = 300;
  const TestServer server({.sync = Sync::kProcess, .limits = {.unsent_bytes = 2 * kMiB}});
  Table table =
      server->Sit(absl::StrCat("game: 'endless' settings {key: 'steps' value: '", kSteps + 1, "'}"),
                  v1::ENCODING_COMPACT);
  Inflate(table);
  table.seats[0].Play("tick 0");
  const double before = Charged(server);
  NoticeStream idle = server->Watch(table.id);
  for (int step = 1; step < kSteps; ++step) {
    table.seats[0].Play(absl::StrCat("tick ", step % 2));
    ASSERT_LT(Charged(server), before + 3 * kMiB);
  }
  EXPECT_THAT(idle.Finish(), Fails(kResourceExhausted, "resynchronise"));
  EXPECT_TRUE(server->Watch(table.id).Next().has_update());
}

}  // namespace
}  // namespace odeon::harness
