#include <absl/strings/str_cat.h>

#include "training/train_stream.h"

namespace odeon::harness {
namespace {

using absl::StatusCode;
using testing::ElementsAre;
using testing::SizeIs;

auto IsInvalid(const std::string& cause) { return Fails(StatusCode::kInvalidArgument, cause); }
auto IsUntimely(const std::string& cause) { return Fails(StatusCode::kFailedPrecondition, cause); }

TEST(TrainingRefusals, ABadOpenNamesItsFaultAndMayBeTriedAgain) {
  const TestServer server(ServerOptions{.limits = {.environments = 10, .simulations = 50}});
  TrainStream stream(*server);
  EXPECT_THAT(stream.Try("reset {environments: 0}"), IsUntimely("must open"));
  const auto open = [&](const std::string& more) {
    return stream.Try("open {" + GameIs("connect_four") + more + "}");
  };
  EXPECT_THAT(open(""), IsInvalid("1 to 10 environments, not 0"));
  EXPECT_THAT(open("count: 11"), IsInvalid("not 11"));
  const std::vector<std::pair<std::string, std::string>> faults = {
      {"seat: 2", "no seat 2"},
      {"frame_skip: 1001", "frame_skip"},
      {"record: 1.5", "not 1.5"},
      {"record: nan", "record"},
      {"autoreset: 9", "9 is no mode"},
      {"opponents {bot: 'rnadom'}", "random"},
      {"opponents {bot: 'scripted'}", "connect_four"},
      {"opponents {bot: 'mcts:51'}", "50"},
      {"opponents {bot: 'mcts:10,movetime=5'}", "movetime"},
      {"opponents {weight: -1}", "weight"},
      {"opponents {weight: inf}", "weight"},
      {"opponents {weight: 0}", "every opponent's weight is 0"},
      {"opponents {" + Field("label", std::string(129, 'a')) + "}", "128 bytes"}};
  for (const auto& [more, cause] : faults) EXPECT_THAT(open("count: 1 " + more), IsInvalid(cause));
  std::string crowd = "count: 1";
  for (int i = 0; i < 256; ++i) crowd += " opponents {}";
  EXPECT_THAT(open(crowd), IsInvalid("256 opponents"));
  EXPECT_THAT(stream.Try("open {count: 1 game {game: 'conect_four'}}"),
              Fails(StatusCode::kNotFound, "connect_four"));
  EXPECT_THAT(stream.Try("open {count: 1 game {game: 'skirmish' window: 4}}"), IsInvalid("window"));

  EXPECT_TRUE(open("count: 10").ok());
  EXPECT_THAT(open("count: 10"), IsUntimely("has a batch already"));
}

TEST(TrainingRefusals, WhatIsNoRequestLeavesTheStreamOpen) {
  const TestServer server;
  TrainStream stream(*server, GameIs("tic_tac_toe") + "count: 1");
  stream.call().Write("\xff\xff\xff");
  EXPECT_THAT(stream.Read().status(), IsInvalid("no TrainRequest"));
  EXPECT_THAT(stream.Try(""), IsInvalid("asks for nothing"));
  EXPECT_TRUE(stream.Try("step {}").ok());
  EXPECT_THAT(stream.Reset(), SizeIs(1));
  stream.call().CloseWrites();
  EXPECT_FALSE(stream.call().Read());
  EXPECT_TRUE(stream.call().Finish().ok());
}

TEST(TrainingRefusals, OneBadAnswerStepsNoneOfTheBatch) {
  const TestServer server;
  TrainStream stream(*server, GameIs("tic_tac_toe") +
                                  "count: 4 refuse_illegal: true autoreset: AUTORESET_DISABLED");
  stream.Reset(0, 3);
  stream.Step({{1, 0, 4}, {2, 0, -1}});
  const auto with = [&](const Act& act) { return stream.Try(StepOf({{0, 0, 4}, act})).status(); };
  EXPECT_THAT(with({4, 0, 0}), IsInvalid("there is no environment 4"));
  EXPECT_THAT(with({1, 2, 0}), IsInvalid("environment 1: there is no seat 2"));
  EXPECT_THAT(with({1, 0, 0}), IsUntimely("environment 1: seat 0 is not to act"));
  EXPECT_THAT(with({1, 1, 9}), IsInvalid("environment 1: there is no action 9"));
  EXPECT_THAT(with({1, 1, -2}), IsInvalid("environment 1: there is no action -2"));
  EXPECT_THAT(with({1, 1, INT64_MIN}), IsInvalid("there is no action"));
  EXPECT_THAT(with({1, 1, 4}),
              IsInvalid("environment 1: the action 4 (mark_square 5) is not legal"));
  EXPECT_THAT(with({0, 0, 5}), IsInvalid("environment 0: seat 0 answers twice"));
  EXPECT_THAT(with({2, 0, 0}), IsUntimely("environment 2: its episode has ended"));
  EXPECT_THAT(with({3, 0, 0}), IsUntimely("environment 3: it has no episode"));
  v1::TrainRequest ragged = StepOf({{0, 0, 4}});
  ragged.mutable_step()->mutable_actions()->resize(4);
  EXPECT_THAT(stream.Try(ragged).status(), IsInvalid("not 4, 2 and 4"));
  EXPECT_THAT(stream.Look(0, 0).moves(), SizeIs(9));
  EXPECT_TRUE(with({1, 1, 0}).ok());
}

TEST(TrainingRefusals, ABotsSeatTakesNoAnswer) {
  const TestServer server;
  TrainStream stream(*server, GameIs("goofspiel") + "count: 1 seat: 0 opponents {bot: 'random'}");
  stream.Reset();
  EXPECT_THAT(stream.Try(StepOf({{0, 1, 0}})).status(), IsUntimely("seat 1 is not to act"));
  for (const char* request : {"clone {}", "save {}", "restore {}", "sample {}"}) {
    EXPECT_THAT(stream.Try(request), IsUntimely("without opponents"));
  }
}

TEST(TrainingRefusals, ListsAndIndexesAreChecked) {
  const TestServer server;
  TrainStream stream(*server, GameIs("artillery") + "count: 2");
  stream.Reset();
  const std::vector<std::pair<std::string, std::string>> faults = {
      {"reset {environments: [0, 2]}", "no environment 2"},
      {"reset {environments: [0, 0]}", "environment 0 is named twice"},
      {"reset {environments: [0, 1] seeds: 1}", "1 seeds for 2 environments"},
      {"look {environments: 0}", "0 seats for 1 environments"},
      {"look {environments: 0 seats: -1}", "no seat -1"},
      {"look {environments: [0,0,0,0,0,0,0] seats: [0,0,0,0,0,0,0]}", "7 views"},
      {"ask {seat: 4000000000}", "no seat 4000000000"},
      {"ask {action: 2}", "no action 2"},
      {"ask {action: 1 chosen: 0}", "from 1 to 100, not 0"},
      {"ask {action: 1 chosen: [1, 2]}", "no choice after"},
      {"clone {sources: 0}", "1 sources for 0 targets"},
      {"clone {sources: 4294967296 targets: 1}", "no environment 4294967296"},
      {"clone {sources: [0, 0] targets: [1, 1]}", "named twice"},
      {"sample {seat: 2}", "no seat 2"},
      {"sample {view {addresses: 1}}", "0 values for 1 addresses"},
      {"sample {environments: 0}", "no view of artillery"}};
  for (const auto& [request, cause] : faults) EXPECT_THAT(stream.Try(request), IsInvalid(cause));
  EXPECT_THAT(stream.Try("ask {seat: 1}"), IsUntimely("seat 1 is not to act"));
  EXPECT_THAT(stream.Try("save {environments: [0, 1]}"), IsUntimely("environment 1: it has no"));
  EXPECT_THAT(stream.Try("restore {sources: 1 targets: 0}"),
              Fails(StatusCode::kNotFound, "state 1"));
  EXPECT_THAT(stream.Step({{0, 0, 0}}), ElementsAre(IsRow(0, v1::STANDING_ACTS)));
}

}  // namespace
}  // namespace odeon::harness
