#include <absl/strings/str_cat.h>

#include <algorithm>
#include <set>

#include "training/train_stream.h"

namespace odeon::harness {
namespace {

using testing::ElementsAre;
using testing::SizeIs;

// From these rows of one environment to its episode's end.
std::vector<Row> Future(TrainStream& stream, const std::vector<Row>& rows) {
  std::vector<Row> future = stream.PlayOn(rows, 5, 200);
  std::ranges::transform(future, future.begin(), Unplaced);
  return future;
}

v1::TrainRequest SampleOf(const v1::ViewChange& view, int seat, uint32_t count) {
  v1::TrainRequest request;
  request.mutable_sample()->set_seat(seat);
  *request.mutable_sample()->mutable_view() = view;
  for (uint32_t i = 0; i < count; ++i) {
    request.mutable_sample()->add_environments(i);
    request.mutable_sample()->add_seeds(i);
  }
  return request;
}

TEST(Search, ClonesAndRestoredStatesHaveTheirSourcesFuture) {
  const TestServer server;
  for (const char* game :
       {"leduc_poker", "caves", "coffee_shop", "artillery", "pong", "skirmish"}) {
    SCOPED_TRACE(game);
    TrainStream stream(*server, GameIs(game) + "count: 3");
    Random random(2);
    std::vector<Row> now = stream.Step(AnyActs(stream.Reset(3), random));
    for (Row& row : now) row.reward = 0;
    EXPECT_THAT(stream.Do("save {environments: 0}").done.states(), ElementsAre(1));
    const std::vector<Row> cloned = stream.Do("clone {sources: 0 targets: 1}").rows;
    const std::vector<Row> future = Future(stream, now);
    EXPECT_GT(future.size(), now.size());
    EXPECT_EQ(Future(stream, cloned), future);
    EXPECT_EQ(Future(stream, stream.Do("restore {sources: 1 targets: 2}").rows), future);
    EXPECT_EQ(Future(stream, stream.Do("restore {sources: 1 targets: 0}").rows), future);
  }
}

TEST(Search, ACopyHalfwayThroughASimultaneousStepKeepsTheAnswerGiven) {
  const TestServer server;
  TrainStream stream(*server, GameIs("goofspiel") + "count: 2");
  stream.Reset();
  stream.Step({{0, 0, 2}});
  EXPECT_THAT(stream.Do("clone {sources: 0 targets: 1}").rows,
              ElementsAre(IsRow(1, v1::STANDING_ACTS)));
  EXPECT_EQ(Future(stream, stream.Step({{1, 1, 0}})), Future(stream, stream.Step({{0, 1, 0}})));
}

TEST(Search, SourcesAreTakenAsTheyWereBeforeTheRequest) {
  const TestServer server;
  TrainStream stream(*server, GameIs("tic_tac_toe") + "count: 2");
  stream.Reset(0, 2);
  const std::vector<Row> before = stream.Step({{0, 0, 0}, {1, 0, 8}});
  const std::vector<Row> after = stream.Do("clone {sources: [0, 1] targets: [1, 0]}").rows;
  ASSERT_THAT(after, SizeIs(2));
  EXPECT_EQ(Unplaced(after[0]), Unplaced(before[1]));
  EXPECT_EQ(Unplaced(after[1]), Unplaced(before[0]));
  EXPECT_NE(after[0].episode, before[0].episode);
}

TEST(Search, ACopyOfAnEndIsNotReset) {
  const TestServer server;
  TrainStream stream(*server, GameIs("tic_tac_toe") + "count: 2");
  stream.Reset();
  stream.Alternate({0, 3, 1, 4, 2});
  const std::vector<Row> rows = stream.Do("clone {sources: 0 targets: 1}").rows;
  ASSERT_THAT(rows,
              ElementsAre(IsRow(0, v1::STANDING_TERMINATED), IsRow(1, v1::STANDING_TERMINATED)));
  EXPECT_EQ(rows[1].returned, -1);
}

TEST(Search, ASeedGivesACopyOtherChanceFromThereOn) {
  const TestServer server;
  TrainStream stream(*server, GameIs("goofspiel") + "count: 2");
  const Row first = stream.Reset().at(0);
  std::set<std::string> prizes;
  for (int seed = 0; seed < 10; ++seed) {
    const Answer copy = stream.Do(absl::StrCat("clone {sources: 0 targets: 1 seeds: ", seed, "}"));
    EXPECT_EQ(copy.rows.at(0).tensor, first.tensor);
    prizes.insert(stream.Step({{1, 0, 0}, {1, 1, 0}}).at(0).tensor);
  }
  EXPECT_GT(prizes.size(), 1);
}

TEST(Search, AForgottenStateIsGoneAndARefusalForgetsNone) {
  const TestServer server;
  TrainStream stream(*server, GameIs("tic_tac_toe") + "count: 1");
  stream.Reset();
  EXPECT_THAT(stream.Do("save {environments: [0, 0]}").done.states(), ElementsAre(1, 2));
  EXPECT_THAT(stream.Try("forget {states: [2, 3]}"), Fails(absl::StatusCode::kNotFound, "state 3"));
  stream.Do("forget {states: 1}");
  EXPECT_THAT(stream.Try("restore {sources: 1 targets: 0}"), Fails(absl::StatusCode::kNotFound));
  EXPECT_THAT(stream.Do("restore {sources: 2 targets: 0}").rows, SizeIs(1));
}

TEST(Search, SamplesOfAHostedViewAgreeWithItAndDifferInWhatIsHidden) {
  const TestServer server;
  Table table = server->Sit("game: 'kuhn_poker'", v1::ENCODING_COMPACT);
  const v1::Prompt prompt = table.seats[0].NextPrompt();
  TrainStream stream(*server, GameIs("kuhn_poker") + "count: 30");
  const std::vector<Row> rows = stream.Do(SampleOf(prompt.change(), 0, 30)).rows;
  ASSERT_THAT(rows, SizeIs(30));
  std::set<std::string> others_views;
  for (const Row& row : rows) {
    EXPECT_EQ(Unplaced(row), Unplaced(rows[0]));
    EXPECT_EQ(TextOf(stream.Look(row.environment, 0, "encoding: ENCODING_COMPACT").change()),
              TextOf(prompt.change()));
    others_views.insert(stream.Look(row.environment, 1).view().text());
  }
  EXPECT_THAT(others_views, SizeIs(2));
  EXPECT_EQ(std::ranges::count_if(stream.PlayOn(rows, 0), &Row::ends), 60);
}

TEST(Search, ASampleGivesItsSeatTheSameMovesAndCanBePlayedOn) {
  const TestServer server;
  for (const char* game : {"chess", "leduc_poker", "caves", "coffee_shop", "sokoban", "skirmish"}) {
    SCOPED_TRACE(game);
    TrainStream stream(*server, GameIs(game) + "count: 4");
    Random random(0);
    const Row real = stream.Step(AnyActs(stream.Reset(), random)).at(0);
    const v1::ViewChange view = stream.Look(0, real.seat, "encoding: ENCODING_COMPACT").change();
    const std::vector<Row> rows = stream.Do(SampleOf(view, real.seat, 4)).rows;
    const auto has_the_moves = [&](const Row& row) {
      return row.seat == real.seat && row.legal == real.legal;
    };
    EXPECT_EQ(std::ranges::count_if(rows, has_the_moves), 4);
    EXPECT_EQ(std::ranges::count(stream.PlayOn(rows, 0, 20), v1::STANDING_FAILED, &Row::standing),
              0);
  }
}

TEST(Search, AGameWithSecretsThatItCannotMakeUpIsRefused) {
  const TestServer server;
  TrainStream stream(*server, GameIs("smuggler") + "count: 1");
  EXPECT_THAT(stream.Try("sample {environments: 0}"),
              Fails(absl::StatusCode::kFailedPrecondition, "declares no Sampler"));
}

}  // namespace
}  // namespace odeon::harness
