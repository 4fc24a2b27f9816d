#include <absl/strings/str_cat.h>

#include <chrono>
#include <fstream>
#include <optional>
#include <set>
#include <string>
#include <thread>

#include "services/harness/metrics_page.h"
#include "services/harness/play_out.h"
#include "services/harness/test_server.h"

namespace odeon::harness {
namespace {

// A series that has not appeared yet counts as 0.
double Sample(const TestServer& server, const std::string& series) {
  return Scrape(server.http_address())[series];
}

// What the server counts after it has answered may lag behind the answer.
double SampleOnceItIs(const TestServer& server, const std::string& series, double expected) {
  const auto deadline = std::chrono::steady_clock::now() + kPatience;
  double value = Sample(server, series);
  while (value != expected && std::chrono::steady_clock::now() < deadline) {
    std::this_thread::yield();
    value = Sample(server, series);
  }
  return value;
}

#define EXPECT_SAMPLE(server, series, expected) \
  EXPECT_EQ(SampleOnceItIs(server, series, expected), expected)

TEST(Metrics, CountStepsAndEndsByGame) {
  const TestServer server(2);
  server->Sit("game: 'tic_tac_toe'").Alternate({"1", "4", "2", "5", "3"});
  PlayOut(*server, server->Create("game: 'endless' count: 3 seats {} seats {}"));
  PlayOut(*server, server->Create("game: 'faulty' settings {key: 'fault' value: 'impact'}"));
  EXPECT_SAMPLE(server, R"(odeon_step_duration_seconds_count{game="tic_tac_toe"})", 5);
  EXPECT_SAMPLE(server, R"(odeon_step_duration_seconds_count{game="endless"})", 60);
  EXPECT_SAMPLE(server, R"(odeon_step_duration_seconds_bucket{game="endless",le="+Inf"})", 60);
  EXPECT_SAMPLE(server, R"(odeon_matches_ended_total{end="finished",game="tic_tac_toe"})", 1);
  EXPECT_SAMPLE(server, R"(odeon_matches_ended_total{end="truncated",game="endless"})", 3);
  EXPECT_SAMPLE(server, R"(odeon_matches_ended_total{end="aborted",game="faulty"})", 1);
}

TEST(Metrics, AStepLastsFromItsLastAnswerUntilItsCommitHasReturned) {
  using Clock = std::chrono::steady_clock;
  const auto seconds_since = [](Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
  };
  const TestServer server;
  const auto pass_time = [&] {
    for (int trip = 0; trip < 50; ++trip) server->Get<v1::ListGamesResponse>();
  };
  Table table = server->Sit("game: 'goofspiel'");
  table.seats[0].Play("bid 1");
  for (int thought = 0; thought < 5; ++thought) pass_time();

  std::optional<TappedStore::Hold> hold(server.store());
  const Clock::time_point before_answer = Clock::now();
  table.seats[1].Send("act {decision: 1 move: 'bid 2'}");
  hold->AwaitCommit();
  const Clock::time_point held_from = Clock::now();
  pass_time();
  const double held = seconds_since(held_from);
  hold.reset();
  EXPECT_SAMPLE(server, R"(odeon_step_duration_seconds_count{game="goofspiel"})", 1);
  // Both bounds follow from the order of events, however slow the machine is.
  const double step = Sample(server, R"(odeon_step_duration_seconds_sum{game="goofspiel"})");
  EXPECT_GE(step, held);
  EXPECT_LE(step, seconds_since(before_answer));
  EXPECT_GE(Sample(server, "odeon_commit_duration_seconds_sum"), held);
}

TEST(Metrics, CountEveryCommitAndItsBytes) {
  const TestServer server;
  server->Sit("game: 'connect_four'").Alternate({"1", "2", "3"});
  const TappedStore::Tally tally = server.store().tally();
  EXPECT_SAMPLE(server, "odeon_commit_duration_seconds_count", tally.commits);
  EXPECT_SAMPLE(server, "odeon_commit_bytes_count", tally.commits);
  EXPECT_GE(Sample(server, "odeon_commit_bytes_sum"), tally.journal_bytes);
}

TEST(Metrics, LiveMatchesRiseAndFallAndSurviveARestart) {
  TestServer server(3);
  const auto matches = server->Create("game: 'kuhn_poker' count: 7");
  EXPECT_SAMPLE(server, "odeon_live_matches", 7);
  PlayOut(*server, {matches[0], matches[1]});
  EXPECT_SAMPLE(server, "odeon_live_matches", 5);
  server.Restart();
  EXPECT_SAMPLE(server, "odeon_live_matches", 5);
}

TEST(Metrics, StreamsAreCountedWhileTheyAreOpen) {
  const TestServer server;
  const std::string play = R"(odeon_streams{kind="play"})";
  const std::string watch = R"(odeon_streams{kind="watch"})";
  {
    const Table table = server->Sit("game: 'tic_tac_toe'");
    const NoticeStream one = server->Watch(table.id);
    const NoticeStream two = server->Watch(table.id);
    EXPECT_SAMPLE(server, play, 1);
    EXPECT_SAMPLE(server, watch, 2);
  }
  EXPECT_SAMPLE(server, play, 0);
  EXPECT_SAMPLE(server, watch, 0);
}

TEST(Metrics, CountRefusalsByReason) {
  const TestServer server;
  Table table = server->Sit("game: 'tic_tac_toe'");
  table.Alternate({"1", "4"});
  Seat& x = table.seats[0];
  x.Act(2, "1");
  x.Act(2, "4");
  x.Act(1, "2");
  x.Act(9, "2");
  x.Act(2, "ten");
  table.seats[1].Act(1, "2");
  x.stream().call().Write("\xff");
  x.Send("take {seat_token: 'guess'}");
  EXPECT_SAMPLE(server, R"(odeon_refusals_total{reason="illegal"})", 2);
  EXPECT_SAMPLE(server, R"(odeon_refusals_total{reason="stale"})", 1);
  EXPECT_SAMPLE(server, R"(odeon_refusals_total{reason="out_of_turn"})", 1);
  EXPECT_SAMPLE(server, R"(odeon_refusals_total{reason="malformed"})", 2);
  EXPECT_SAMPLE(server, R"(odeon_refusals_total{reason="already_answered"})", 1);
  EXPECT_SAMPLE(server, R"(odeon_refusals_total{reason="bad_token"})", 1);
}

TEST(Metrics, TheNumberOfSeriesIsFlatAfterTenThousandMatchesWithNewNames) {
  constexpr int kBatch = 100;
  const TestServer server(2);
  const auto play_batch = [&](int batch) {
    const std::string name = absl::StrCat("name", batch);
    EXPECT_FALSE(server->StatusOf<v1::CreateMatchesResponse>(Field("game", name)).ok());
    PlayOut(*server, server->Create(absl::StrCat(
                         "game: 'endless' count: ", kBatch, " seats {", Field("label", name),
                         "} settings {key: 'win_at' value: '1'} settings {key: 'steps' value: '",
                         batch + 1, "'}")));
  };
  const std::string ended = R"(odeon_matches_ended_total{end="finished",game="endless"})";
  const std::string steps = R"(odeon_step_duration_seconds_count{game="endless"})";
  play_batch(0);
  EXPECT_SAMPLE(server, ended, kBatch);
  EXPECT_SAMPLE(server, steps, kBatch);
  const size_t series = Scrape(server.http_address()).size();
  for (int batch = 1; batch < 100; ++batch) play_batch(batch);
  EXPECT_SAMPLE(server, ended, 10'000);
  EXPECT_EQ(Scrape(server.http_address()).size(), series);
}

TEST(Metrics, TheManualsTableListsExactlyWhatIsServed) {
  const TestServer server;
  PlayOut(*server, server->Create("game: 'endless'"));
  EXPECT_SAMPLE(server, R"(odeon_step_duration_seconds_count{game="endless"})", 20);
  std::set<std::string> served;
  for (const auto& [series, value] : Scrape(server.http_address())) {
    std::string name = series.substr(0, series.find('{'));
    for (const std::string suffix : {"_bucket", "_count", "_sum"}) {
      if (name.ends_with(suffix)) name.resize(name.size() - suffix.size());
    }
    served.insert(name);
  }
  std::set<std::string> documented;
  std::ifstream manual("docs/metrics.md");
  for (std::string line; std::getline(manual, line);) {
    if (line.starts_with("| `odeon_")) documented.insert(line.substr(3, line.find('`', 3) - 3));
  }
  EXPECT_EQ(documented, served);
}

}  // namespace
}  // namespace odeon::harness
