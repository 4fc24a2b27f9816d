#include <absl/strings/str_cat.h>

#include <algorithm>
#include <optional>

#include "services/harness/metrics_page.h"
#include "training/train_stream.h"

namespace odeon::harness {
namespace {

using absl::StatusCode;
using hosting::kKiB;
using hosting::kMiB;
using testing::HasSubstr;
using testing::SizeIs;

constexpr const char* kCharged = "odeon_memory_charged_bytes";
constexpr const char* kEnvironments = "odeon_training_environments";

// Its first step would last for hours.
std::string EndlessThought() {
  return GameIs("chess") + "count: 64 seat: 1 opponents {bot: 'mcts:10000000,heuristic=off'}";
}

void BeginThinking(TrainStream& stream) {
  stream.call().Write(
      Parse<v1::TrainRequest>("reset {environments: [0, 1, 2, 3]}").SerializeAsString());
}

void DeclareVast(GameBuilder& game) {
  game.Actors("player", {"only"});
  const WorldSource plains =
      game.Worlds([](const WorldOrder&) { return World(1024, 1024, std::vector<Tile>(kMiB)); },
                  [](Impact& /*s*/) {});
  game.OnStart([=](Impact& s) { s.RequestWorld(plains, 0); });
  game.Action("wait").When([](const State&, Actor) { return true; }).Then([](Impact&, Actor) {});
}

TEST(TrainingLimits, AllOfABatchIsFreedWhenItsClientGoes) {
  const TestServer server;
  const double idle = Scrape(server.http_address())[kCharged];
  {
    TrainStream stream(*server, GameIs("caves") + "count: 100 record: 1");
    stream.PlayOn(stream.Reset(0, 100), 0, 3);
    stream.Do("save {environments: [1, 2, 3]}");
    stream.Look(0, 0);
    Samples samples = Scrape(server.http_address());
    EXPECT_EQ(samples[kEnvironments], 100);
    EXPECT_EQ(samples[R"(odeon_streams{kind="train"})"], 1);
    EXPECT_GT(samples[kCharged], idle + 100 * kKiB);
  }
  EXPECT_EQ(AwaitSample(server, kEnvironments, 0), 0);
  EXPECT_EQ(AwaitSample(server, kCharged, idle), idle);
}

TEST(TrainingLimits, MatchesGoOnWhileABatchThinksAndItStopsWithItsClient) {
  const TestServer server(ServerOptions{.limits = {.simulations = 10'000'000}});
  {
    TrainStream stream(*server, EndlessThought());
    BeginThinking(stream);
    Table table = server->Sit("game: 'tic_tac_toe'");
    table.Alternate({"1", "4", "2", "5", "3"});
    EXPECT_EQ(table.seats[0].NextEnd().end(), v1::END_FINISHED);
    EXPECT_FALSE(stream.call().CanRead());
  }
  EXPECT_EQ(AwaitSample(server, kEnvironments, 0), 0);
}

TEST(TrainingLimits, AServerStopsWhileABatchThinks) {
  TestServer server(ServerOptions{.limits = {.simulations = 10'000'000}});
  const Client client(server.grpc_address());
  TrainStream stream(client, EndlessThought());
  BeginThinking(stream);
  server.Restart();
  EXPECT_FALSE(stream.call().Read());
  EXPECT_THAT(stream.call().Finish(), Fails(StatusCode::kUnavailable));
}

// Bots play for ever, and the learner's seat never acts.
void DeclareBystander(GameBuilder& game) {
  game.StepLimit(2'000'000'000);
  const auto players = game.Actors("player", {"busy", "idle"});
  game.Action("work")
      .When([=](const State&, Actor me) { return me == players.first(); })
      .Then([](Impact&, Actor) {});
}

TEST(TrainingLimits, AStepWithoutEndTakesTurnsWithOtherBatches) {
  Catalogue games = TestGames();
  games.Add({"bystander", 1, "Watch another work.", DeclareBystander});
  const TestServer server({}, games);
  TrainStream busy(*server, GameIs("bystander") + "count: 256 seat: 1 opponents {bot: 'first'}");
  v1::TrainRequest all;
  for (int i = 0; i < 256; ++i) all.mutable_reset()->add_environments(i);
  busy.call().Write(all.SerializeAsString());
  TrainStream other(*server, GameIs("tic_tac_toe") + "count: 1");
  EXPECT_TRUE(other.PlayOn(other.Reset(), 0).back().ends());
  EXPECT_FALSE(busy.call().CanRead());
}

TEST(TrainingLimits, ABatchCountsAsAMatchAndAsItsMemory) {
  const TestServer server(ServerOptions{.limits = {.memory_bytes = 128 * kMiB, .live_matches = 4}});
  TrainStream stream(*server);
  EXPECT_THAT(stream.Try("open {" + GameIs("chess") + "count: 4000}"),
              Fails(StatusCode::kResourceExhausted, "a batch of 4000 needs"));
  stream.Do("open {" + GameIs("chess") + "count: 100}");
  EXPECT_THAT(TrainStream(*server).Try("open {" + GameIs("chess") + "count: 1}"),
              Fails(StatusCode::kResourceExhausted, "share of 1 live matches"));
}

TEST(TrainingLimits, SavedStatesAreChargedUntilTheyAreForgotten) {
  const TestServer server(ServerOptions{.limits = {.memory_bytes = 128 * kMiB}});
  TrainStream stream(*server, GameIs("chess") + "count: 1");
  stream.Reset();
  v1::TrainRequest save;
  save.mutable_save()->mutable_environments()->Resize(2500, 0);
  v1::TrainRequest forget;
  *forget.mutable_forget()->mutable_states() = stream.Do(save).done.states();
  EXPECT_THAT(stream.Try(save).status(), Fails(StatusCode::kResourceExhausted, "share"));
  stream.Do(forget);
  EXPECT_THAT(stream.Do(save).done.states(), SizeIs(2500));
}

TEST(TrainingLimits, AWorldThatDoesNotFitFailsItsEpisode) {
  Catalogue games = TestGames();
  games.Add({"vast", 1, "Wait on a plain.", DeclareVast});
  const TestServer server({.limits = {.memory_bytes = 128 * kMiB}}, games);
  TrainStream stream(*server, GameIs("vast") + "count: 20");
  const std::vector<Row> rows = stream.Reset(0, 20);
  EXPECT_GT(std::ranges::count_if(rows, &Row::acts), 5);
  const auto failed = std::ranges::find_if(rows, &Row::ends);
  ASSERT_NE(failed, rows.end());
  EXPECT_THAT(stream.Do(StepOf({{failed->environment, 0, 0}})).done.message(),
              HasSubstr("memory budget"));
}

TEST(TrainingLimits, ALargeAnswerComesInOrderInFramesOfAMebibyte) {
  const TestServer server(ServerOptions{.limits = {.unsent_bytes = 64 * kKiB}});
  TrainStream stream(*server, GameIs("chess") + "count: 2000");
  v1::TrainRequest request;
  for (int i = 0; i < 2000; ++i) request.mutable_reset()->add_environments(i);
  // The second is not read until the first has been answered.
  stream.call().Write(request.SerializeAsString());
  stream.call().Write(request.SerializeAsString());
  for (uint32_t episode = 1; episode <= 2; ++episode) {
    const Answer answer = stream.Read();
    EXPECT_GT(answer.frame_bytes.size(), 4);
    EXPECT_LE(std::ranges::max(answer.frame_bytes), kMiB + 16);
    ASSERT_THAT(answer.rows, SizeIs(2000));
    for (uint32_t i = 0; i < 2000; ++i) {
      ASSERT_EQ(answer.rows[i].environment, i);
      ASSERT_EQ(answer.rows[i].episode, episode);
      ASSERT_EQ(Unplaced(answer.rows[i]), Unplaced(answer.rows[0]));
    }
  }
}

TEST(TrainingAccess, NeedsWhatCreatingAMatchNeeds) {
  const TestServer server(ServerOptions{.guests = false});
  const auto ending_for = [&](const Client& client) {
    TrainStream stream(client);
    EXPECT_FALSE(stream.call().Read());
    return stream.call().Finish();
  };
  EXPECT_THAT(ending_for(*server), Fails(StatusCode::kUnauthenticated));
  const std::string seat = server.admin().Create("game: 'chess'").at(0).seat_tokens(0);
  EXPECT_THAT(ending_for(server->As(seat)), Fails(StatusCode::kPermissionDenied));
  EXPECT_TRUE(server->As(seat).StatusOf<v1::GetLayoutResponse>("game: 'chess'").ok());

  TrainStream stream(server->As(server.admin().AddPlayer("ada")), GameIs("chess") + "count: 1");
  server.admin().Get<v1::RevokePlayerResponse>("name: 'ada'");
  EXPECT_FALSE(stream.call().Read());
  EXPECT_THAT(stream.call().Finish(), Fails(StatusCode::kUnauthenticated, "revoked"));
  EXPECT_EQ(AwaitSample(server, kEnvironments, 0), 0);
}

}  // namespace
}  // namespace odeon::harness
