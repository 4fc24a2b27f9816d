#include <algorithm>
#include <map>

#include "training/train_stream.h"

namespace odeon::harness {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using v1::STANDING_ACTS;
using v1::STANDING_TERMINATED;

TEST(Opponents, ABotAnswersWithinTheStepAndTheLearnerHearsOfItsWin) {
  const TestServer server;
  TrainStream stream(*server, GameIs("tic_tac_toe") + "count: 1 seat: 1 opponents {bot: 'first'}");
  const std::vector<Row> rows = stream.Reset();
  ASSERT_THAT(rows, ElementsAre(IsRow(1, STANDING_ACTS)));
  EXPECT_EQ(rows[0].legal.front(), 1);
  EXPECT_THAT(stream.Step({{0, 1, 8}}), ElementsAre(IsRow(1, STANDING_ACTS)));
  EXPECT_THAT(stream.Step({{0, 1, 7}}), ElementsAre(IsRow(1, STANDING_TERMINATED, -1)));
  EXPECT_THAT(stream.Step({{0, 0, 0}}), ElementsAre(IsRow(1, STANDING_ACTS)));
}

TEST(Opponents, TheLearnersSeatFollowsFromTheSeedAndMovesOn) {
  const TestServer server;
  TrainStream stream(*server,
                     GameIs("endless", {{"seats", "3"}}) + "count: 1 opponents {bot: 'random'}");
  std::vector<int> seats = {stream.Reset(7).at(0).seat};
  for (int i = 0; i < 3; ++i) seats.push_back(stream.Do("reset {environments: 0}").rows.at(0).seat);
  seats.push_back(stream.Reset(9).at(0).seat);
  EXPECT_THAT(seats, ElementsAre(1, 2, 0, 1, 0));
}

TEST(Opponents, AreDrawnByWeight) {
  const TestServer server;
  TrainStream stream(*server,
                     GameIs("tic_tac_toe") +
                         "count: 2000 opponents {bot: 'first' weight: 0} opponents {bot: "
                         "'random' weight: 3} opponents {bot: 'first'} opponents {weight: 0}");
  std::map<int, int> drawn;
  for (const Row& row : stream.Reset(0, 2000)) ++drawn[row.opponent];
  EXPECT_EQ(drawn.size(), 2);
  EXPECT_NEAR(drawn[2], 1500, 80);
  EXPECT_NEAR(drawn[3], 500, 80);
}

TEST(Opponents, TheClientsOwnGetRowsUnderTheirPolicyAndSkipNoFrames) {
  const TestServer server;
  TrainStream stream(
      *server,
      GameIs("connect_four") + "count: 1 seat: 1 frame_skip: 9 opponents {weight: 0} opponents {}");
  std::vector<Row> rows = stream.Reset();
  ASSERT_THAT(rows, ElementsAre(IsRow(0, STANDING_ACTS)));
  EXPECT_EQ(rows[0].policy, 2);
  rows = stream.Step({{0, 0, 0}});
  ASSERT_THAT(rows, ElementsAre(IsRow(1, STANDING_ACTS)));
  EXPECT_EQ(rows[0].policy, 0);
  EXPECT_THAT(stream.Step({{0, 1, 6}}), ElementsAre(IsRow(0, STANDING_ACTS)));
  EXPECT_THAT(stream.Step({{0, 0, 1}}), ElementsAre(IsRow(0, STANDING_ACTS)));
}

TEST(Opponents, AnEpisodeThatEndsBeforeTheLearnersTurnIsPassedOver) {
  const TestServer server;
  TrainStream stream(*server, GameIs("tic_tac_toe") +
                                  "count: 1 seat: 1 opponents {} autoreset: AUTORESET_DISABLED");
  stream.Reset();
  for (int episode = 0; episode < 100; ++episode) {
    ASSERT_THAT(stream.Step({{0, 0, -1}}),
                ElementsAre(IsRow(0, STANDING_TERMINATED, -1), IsRow(0, STANDING_ACTS)));
  }
  const Answer answer = stream.Do(StepOf({{0, 0, -1}}));
  EXPECT_THAT(answer.rows,
              ElementsAre(IsRow(0, v1::STANDING_FAILED), IsRow(1, v1::STANDING_FAILED)));
  EXPECT_THAT(answer.done.message(), HasSubstr("ended before the learner's first turn"));
}

TEST(Opponents, TreeSearchBeatsALearnerThatPlaysAtRandomAndRepeatsWithItsSeed) {
  const TestServer server;
  TrainStream stream(*server, GameIs("connect_four") + "count: 20 opponents {bot: 'mcts:300'}");
  const std::vector<Row> rows = stream.PlayOn(stream.Reset(0, 20), 0);
  EXPECT_GE(std::ranges::count(rows, -1, &Row::reward), 18);
  EXPECT_TRUE(
      std::ranges::equal(stream.PlayOn(stream.Reset(0, 20), 0), rows, {}, Unplaced, Unplaced));
}

TEST(Opponents, ScriptedBotsPlayTheirGames) {
  const TestServer server;
  for (const char* game : {"pong", "skirmish", "coffee_market"}) {
    TrainStream stream(*server, GameIs(game) + "count: 2 opponents {bot: 'scripted'}");
    const std::vector<Row> rows = stream.PlayOn(stream.Reset(0, 2), 0, 30);
    EXPECT_GT(rows.size(), 10) << game;
    EXPECT_EQ(std::ranges::count(rows, v1::STANDING_FAILED, &Row::standing), 0) << game;
  }
}

}  // namespace
}  // namespace odeon::harness
