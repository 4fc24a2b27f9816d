// A replay gives each seat what it had, at any step and any speed.

#include <absl/strings/str_cat.h>

#include <chrono>

#include "services/harness/play_out.h"
#include "services/harness/test_server.h"

namespace odeon::harness {
namespace {

using enum absl::StatusCode;
using testing::ElementsAre;
using testing::IsEmpty;

std::vector<v1::ReplayStep> Streamed(const Client& client, const std::string& request,
                                     absl::StatusCode code = kOk) {
  const auto call = client.Begin<v1::StreamReplayResponse>(request);
  std::vector<v1::ReplayStep> steps;
  while (const std::optional<std::string> bytes = call->Read()) {
    v1::StreamReplayResponse frame;
    EXPECT_TRUE(frame.ParseFromString(*bytes));
    steps.insert(steps.end(), frame.steps().begin(), frame.steps().end());
  }
  EXPECT_EQ(call->Finish().code(), code);
  return steps;
}

TEST(StepsAgain, EveryPromptIsAsTheSeatHadItThroughALongMatchAndARestart) {
  TestServer server({.sync = Sync::kProcess});
  const auto matches = server->Create(
      "game: 'caves' settings {key: 'caves' value: '6'} settings {key: 'turns' value: '100'} clock "
      "{bank {seconds: 900}} seed: 2");
  const std::string id = matches[0].id();
  const Notices told = PlayOut(*server, matches, v1::ENCODING_PLAIN)[0][1];
  server.Restart();
  ASSERT_TRUE(server.store().SnapshotBefore(MatchId::FromText(id).value(), 500).value());

  const auto steps = Streamed(*server, "replay {seat: 1 " + Field("match_id", id) + "}");
  ASSERT_EQ(steps.size(), server->MatchOf(id).result().steps() + 1);
  auto step = steps.begin();
  // A step that asks for a world tells its events at once, and prompts when the world has come.
  v1::Prompt had;
  int told_early = 0;
  for (const v1::Notice& notice : told) {
    had.mutable_events()->MergeFrom(notice.update().events());
    if (!notice.has_prompt()) continue;
    told_early += had.events_size();
    had.MergeFrom(notice.prompt());
    step = std::find_if(step, steps.end(), [&](auto& each) {
      return each.prompt().decision() == notice.prompt().decision();
    });
    ASSERT_NE(step, steps.end());
    v1::Prompt again = step->prompt();
    *again.mutable_view() = step->view();
    *again.mutable_events() = step->events();
    ASSERT_EQ(TextOf(again), TextOf(had));
    had.Clear();
    if (step->step() % 50 == 0) {
      EXPECT_EQ(TextOf(server->ReplayOf(id, absl::StrCat("seat: 1 step: ", step->step()))),
                TextOf(*step));
    }
  }
  EXPECT_GT(told_early, 0);
}

TEST(StepsAgain, AMoveComesWithItsThinkingTimeAndWhatItsSeatWrote) {
  const TestServer server;
  Table table = server->Sit("game: 'tic_tac_toe'");
  table.seats[0].Annotate("eval", "+0.1");
  table.seats[0].Annotate("eval", "+0.3");
  table.seats[0].Annotate("chat", "hello", /*is_public=*/true);
  const uint64_t charged = table.seats[0].Act(1, "5").charged_micros();
  table.seats[1].Try("resign {}");
  const v1::ReplayStep own = server->ReplayOf(table.id, "seat: 0");
  EXPECT_THAT(own.moves(),
              ElementsAre(Is(absl::StrCat(
                  "move: 'mark_square 5' index: 4 decision: 1 charged_micros: ", charged))));
  EXPECT_THAT(own.notes(), ElementsAre(Is("seat: 0 key: 'chat' value: 'hello'"),
                                       Is("seat: 0 key: 'eval' value: '+0.3'")));
  for (const char* other : {"seat: 1", "public: true"}) {
    EXPECT_THAT(server->ReplayOf(table.id, other).notes(),
                ElementsAre(Is("seat: 0 key: 'chat' value: 'hello'")));
  }
}

TEST(StepsAgain, AStreamKeepsItsPaceFromAnyStep) {
  using std::chrono::steady_clock;
  const TestServer server;
  const auto matches = server->Create("game: 'endless'");
  PlayOut(*server, matches);
  const std::string replay = "replay {step: 10 " + Field("match_id", matches[0].id()) + "} ";
  steady_clock::time_point start = steady_clock::now();
  const auto steps = Streamed(*server, replay + "steps_per_second: 50");
  EXPECT_GE(steady_clock::now() - start, std::chrono::milliseconds(200));
  ASSERT_EQ(steps.size(), 11);
  EXPECT_EQ(steps.front().step(), 10);

  double thought_micros = 0;
  for (size_t i = 1; i < steps.size(); ++i)
    thought_micros += static_cast<double>(steps[i].elapsed_micros());
  start = steady_clock::now();
  EXPECT_EQ(Streamed(*server, absl::StrCat(replay, "speed: ", thought_micros / 200'000)).size(),
            11);
  EXPECT_GE(steady_clock::now() - start, std::chrono::milliseconds(199));
}

TEST(StepsAgain, AStreamThatCannotBeServedSaysWhyAndASlowOneDoesNotHoldUpAStop) {
  TestServer server;
  const auto matches = server->Create("game: 'endless'");
  const std::string id = Field("match_id", matches[0].id());
  EXPECT_THAT(Streamed(*server, "replay {" + id + "}", kFailedPrecondition), IsEmpty());
  PlayOut(*server, matches);
  EXPECT_THAT(Streamed(*server, "replay {step: 21 " + id + "}", kOutOfRange), IsEmpty());
  for (const char* pace : {"speed: 0", "speed: nan", "steps_per_second: -1"}) {
    EXPECT_THAT(Streamed(*server, "replay {" + id + "} " + pace, kInvalidArgument), IsEmpty());
  }
  const auto slow =
      server->Begin<v1::StreamReplayResponse>("replay {" + id + "} steps_per_second: 1e-300");
  EXPECT_TRUE(slow->Read());
  server.Restart();
  EXPECT_FALSE(slow->Read());
  EXPECT_THAT(slow->Finish(), Fails(kUnavailable));
}

TEST(Commitments, WhatEveryoneWasToldAtTheStartIsWhatTheReplayProves) {
  TestServer server;
  const auto matches = server->Create("game: 'kuhn_poker' seed: 1");
  const std::string published = server->MatchOf(matches[0].id()).seed_commitment();
  EXPECT_THAT(published, testing::MatchesRegex("[0-9a-f]{64}"));
  // The salt hides even that two matches have one seed.
  EXPECT_NE(server.admin()
                .MatchOf(server.admin().Create("game: 'kuhn_poker' seed: 1")[0].id())
                .seed_commitment(),
            published);
  server.Restart();
  EXPECT_EQ(server->BeginWatch(matches[0].id()).Next().seated().seed_commitment(), published);
  EXPECT_EQ(PlayOut(*server, matches)[0][1][0].seated().seed_commitment(), published);
  const std::string id = Field("match_id", matches[0].id());
  EXPECT_THAT(server->StatusOf<v1::ExportReplaysResponse>(id),
              Fails(kFailedPrecondition, "the same deal"));
  EXPECT_THAT(server->StatusOf<v1::CreateMatchesResponse>("fork {" + id + "}"),
              Fails(kFailedPrecondition, "the same deal"));
  EXPECT_EQ(server.admin().Get<v1::GetReplayResponse>(id).proof().commitment(), published);
}

}  // namespace
}  // namespace odeon::harness
