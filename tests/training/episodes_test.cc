#include <algorithm>
#include <map>
#include <set>

#include "training/train_stream.h"

namespace odeon::harness {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;
using v1::STANDING_ACTS;
using v1::STANDING_FAILED;
using v1::STANDING_ILLEGAL;
using v1::STANDING_TERMINATED;
using v1::STANDING_TRUNCATED;
using v1::STANDING_WAITS;

const std::vector<int64_t> kCrossesWin = {0, 3, 1, 4, 2};

TEST(Episodes, TheLayoutIsTheSameWithAndWithoutABatch) {
  const TestServer server;
  const TrainStream stream(*server, GameIs("connect_four") + "count: 1");
  EXPECT_EQ(stream.layout().actions(), 7);
  EXPECT_EQ(stream.opened().game().name(), "connect_four");
  EXPECT_EQ(TextOf(server->Get<v1::GetLayoutResponse>("game: 'connect_four'")),
            TextOf(stream.opened()));
}

TEST(Episodes, InSelfPlayTheSeatsTakeTurnsAndBothHearOfTheEnd) {
  const TestServer server;
  TrainStream stream(*server, GameIs("tic_tac_toe") + "count: 1");
  const std::vector<Row> first = stream.Reset();
  ASSERT_THAT(first, ElementsAre(IsRow(0, STANDING_ACTS)));
  EXPECT_THAT(first[0].legal, SizeIs(9));
  const std::vector<Row> second = stream.Alternate({4});
  ASSERT_THAT(second, ElementsAre(IsRow(1, STANDING_ACTS)));
  EXPECT_THAT(second[0].legal, ElementsAre(0, 1, 2, 3, 5, 6, 7, 8));
  EXPECT_NE(second[0].tensor, first[0].tensor);

  stream.Reset();
  const std::vector<Row> last = stream.Alternate(kCrossesWin);
  EXPECT_THAT(last,
              ElementsAre(IsRow(0, STANDING_TERMINATED, 1), IsRow(1, STANDING_TERMINATED, -1)));
  EXPECT_THAT(last, Each(testing::Field(&Row::legal, IsEmpty())));
  EXPECT_EQ(AwaitSample(server, "odeon_training_steps_total", 6), 6);
}

TEST(Episodes, TheStepLimitTruncatesAndAWinOnTheLastStepTerminates) {
  const TestServer server;
  for (const bool wins : {false, true}) {
    TrainStream stream(
        *server, GameIs("endless", {{"steps", "3"}, {"win_at", wins ? "3" : "0"}}) + "count: 1");
    const std::vector<Row> rows = stream.PlayOn(stream.Reset(), 0);
    ASSERT_THAT(rows, SizeIs(4));
    EXPECT_THAT(rows.back(), IsRow(0, wins ? STANDING_TERMINATED : STANDING_TRUNCATED, wins));
  }
}

TEST(Episodes, UnderNextStepAnyAnswerAfterTheEndBeginsAnew) {
  const TestServer server;
  TrainStream stream(*server, GameIs("tic_tac_toe") + "count: 1");
  const Row first = stream.Reset().at(0);
  EXPECT_THAT(stream.Alternate(kCrossesWin), SizeIs(2));
  const std::vector<Row> again = stream.Step({{0, 7, 1'000'000}});
  ASSERT_THAT(again, SizeIs(1));
  EXPECT_EQ(Unplaced(again[0]), Unplaced(first));
  EXPECT_NE(again[0].episode, first.episode);
}

TEST(Episodes, UnderSameStepTheNextEpisodeFollowsTheEnd) {
  const TestServer server;
  TrainStream stream(*server, GameIs("tic_tac_toe") + "count: 1 autoreset: AUTORESET_SAME_STEP");
  const Row first = stream.Reset().at(0);
  const std::vector<Row> rows = stream.Alternate(kCrossesWin);
  ASSERT_THAT(rows, ElementsAre(IsRow(0, STANDING_TERMINATED, 1), IsRow(1, STANDING_TERMINATED, -1),
                                IsRow(0, STANDING_ACTS)));
  EXPECT_EQ(rows[1].episode, first.episode);
  EXPECT_NE(rows[2].episode, first.episode);
  EXPECT_EQ(rows[2].tensor, first.tensor);
}

// The rows of one environment of Leduc poker, whose learner always takes the last legal action.
std::vector<Row> Career(const Client& client, const std::string& mode, uint32_t count,
                        uint32_t which) {
  TrainStream stream(client, GameIs("leduc_poker") + "opponents {bot: 'random'} count: " +
                                 std::to_string(count) + " autoreset: AUTORESET_" + mode);
  std::vector<Row> career;
  for (std::vector<Row> rows = stream.Reset(1000 - which, count); career.size() < 100;) {
    std::map<uint32_t, Row> latest;
    for (const Row& row : rows) {
      if (row.environment == which) career.push_back(Unplaced(row));
      latest[row.environment] = row;
    }
    std::vector<Act> acts;
    acts.reserve(latest.size());
    for (const auto& [index, row] : latest) {
      acts.push_back({index, row.seat, row.acts() ? row.legal.back() : 0});
    }
    rows = mode == "DISABLED" && rows.back().ends() ? stream.Do("reset {environments: 0}").rows
                                                    : stream.Step(acts);
  }
  career.resize(100);
  return career;
}

TEST(Episodes, ASeedGivesTheSameEpisodesInEveryModeAndPlace) {
  const TestServer server;
  const std::vector<Row> alone = Career(*server, "DISABLED", 1, 0);
  EXPECT_GT(std::ranges::count_if(alone, &Row::ends), 10);
  EXPECT_EQ(Career(*server, "NEXT_STEP", 1, 0), alone);
  EXPECT_EQ(Career(*server, "NEXT_STEP", 200, 131), alone);
  EXPECT_EQ(Career(*server, "SAME_STEP", 200, 7), alone);
}

TEST(Episodes, WithoutSeedsEnvironmentsAreDealtDifferently) {
  const TestServer server;
  TrainStream stream(*server, GameIs("leduc_poker") + "count: 40");
  v1::TrainRequest request;
  for (int i = 39; i >= 0; --i) request.mutable_reset()->add_environments(i);
  const std::vector<Row> rows = stream.Do(request).rows;
  EXPECT_TRUE(std::ranges::is_sorted(rows, {}, &Row::environment));
  std::set<std::string> deals;
  for (const Row& row : rows) deals.insert(row.tensor);
  EXPECT_GT(deals.size(), 1);
}

TEST(Episodes, EachSeatHasOneEndAndItsRewardsSumToItsReturn) {
  const TestServer server;
  for (const char* game : {"leduc_poker", "goofspiel", "scramble", "coffee_shop", "caves"}) {
    SCOPED_TRACE(game);
    TrainStream stream(*server, GameIs(game) + "count: 20 autoreset: AUTORESET_DISABLED");
    std::map<std::pair<uint32_t, int>, std::vector<Row>> seats;
    for (const Row& row : stream.PlayOn(stream.Reset(0, 20), 1)) {
      seats[{row.environment, row.seat}].push_back(row);
    }
    EXPECT_GE(seats.size(), 40);
    for (const auto& [seat, rows] : seats) {
      float sum = 0;
      for (const Row& row : rows) EXPECT_EQ(sum += row.reward, row.returned);
      EXPECT_EQ(std::ranges::count_if(rows, &Row::ends), 1);
      EXPECT_TRUE(rows.back().ends());
    }
  }
}

TEST(Episodes, AnIllegalActionOrResigningForfeitsForTheTeam) {
  const TestServer server;
  TrainStream crosses(*server, GameIs("tic_tac_toe") + "count: 1");
  crosses.Reset();
  EXPECT_THAT(crosses.Alternate({4, 4}),
              ElementsAre(IsRow(0, STANDING_TERMINATED, 1), IsRow(1, STANDING_ILLEGAL, -1)));

  TrainStream teams(*server, GameIs("scramble") + "count: 1");
  teams.Reset();
  const std::vector<Row> rows = teams.Step({{0, 2, -1}});
  ASSERT_THAT(rows,
              testing::AllOf(SizeIs(4), Each(testing::Field(&Row::standing, STANDING_TERMINATED))));
  EXPECT_EQ(rows[0].returned, rows[2].returned);
  EXPECT_EQ(rows[1].returned, rows[3].returned);
  EXPECT_LT(rows[0].returned, rows[1].returned);
}

TEST(Episodes, SeatsThatForfeitTogetherBothLose) {
  const TestServer server;
  TrainStream stream(*server, GameIs("endless", {{"seats", "3"}}) + "count: 1");
  stream.Reset();
  EXPECT_THAT(stream.Step({{0, 2, -1}, {0, 1, 0}, {0, 0, -1}}),
              ElementsAre(IsRow(0, STANDING_TERMINATED, -1), IsRow(1, STANDING_TERMINATED, 1),
                          IsRow(2, STANDING_TERMINATED, -1)));
}

TEST(Episodes, ASimultaneousStepWaitsForAllItsSeats) {
  const TestServer server;
  TrainStream stream(*server, GameIs("goofspiel") + "count: 1 report_all: true");
  EXPECT_THAT(stream.Reset(), ElementsAre(IsRow(0, STANDING_ACTS), IsRow(1, STANDING_ACTS)));
  EXPECT_THAT(stream.Step({{0, 1, 0}}), IsEmpty());
  EXPECT_THAT(stream.Step({{0, 0, 0}}),
              ElementsAre(IsRow(0, STANDING_ACTS), IsRow(1, STANDING_ACTS)));
}

TEST(Episodes, SeatsThatWaitGetRowsOnRequest) {
  const TestServer server;
  TrainStream stream(*server, GameIs("tic_tac_toe") + "count: 1 report_all: true");
  EXPECT_THAT(stream.Reset(), ElementsAre(IsRow(0, STANDING_ACTS), IsRow(1, STANDING_WAITS)));
  const std::vector<Row> rows = stream.Alternate({4});
  ASSERT_THAT(rows, ElementsAre(IsRow(0, STANDING_WAITS), IsRow(1, STANDING_ACTS)));
  EXPECT_THAT(rows[0].legal, IsEmpty());
}

TEST(Episodes, WhereTheFirstAnswerCountsSeatsAreAskedInADrawnOrder) {
  const TestServer server;
  TrainStream stream(*server,
                     GameIs("coffee_shop", {{"seats", "3"}, {"minutes", "12"}}) + "count: 1");
  std::set<std::vector<int>> orders;
  std::vector<Row> rows = stream.Reset();
  for (int minute = 0; minute < 12; ++minute) {
    std::vector<int> order;
    for (int asked = 0; asked < 3; ++asked) {
      ASSERT_THAT(rows, SizeIs(1));
      EXPECT_EQ(rows[0].legal.back(), stream.layout().decline());
      order.push_back(rows[0].seat);
      rows = stream.Step({{0, rows[0].seat, stream.layout().decline()}});
    }
    EXPECT_THAT(order, testing::UnorderedElementsAre(0, 1, 2));
    orders.insert(order);
  }
  EXPECT_TRUE(rows.at(0).ends());
  EXPECT_GT(orders.size(), 2);
}

TEST(Episodes, AMoveStandsForSeveralFramesWhileItIsLegal) {
  const TestServer server;
  TrainStream endless(*server, GameIs("endless", {{"steps", "10"}}) + "count: 1 frame_skip: 4");
  EXPECT_THAT(endless.PlayOn(endless.Reset(), 0), SizeIs(4));

  TrainStream columns(*server, GameIs("connect_four") +
                                   "count: 1 frame_skip: 100 seat: 0 opponents {bot: 'first'}");
  columns.Reset();
  EXPECT_THAT(columns.Step({{0, 0, 0}}).at(0).legal, ElementsAre(1, 2, 3, 4, 5, 6));
  EXPECT_THAT(columns.Step({{0, 0, 6}}), ElementsAre(IsRow(0, STANDING_TERMINATED, 1)));
}

TEST(Episodes, RulesThatThrowFailOneEpisodeAndTheBatchGoesOn) {
  const TestServer server;
  for (const std::string fault : {"impact", "constraint", "audience", "world"}) {
    SCOPED_TRACE(fault);
    TrainStream stream(*server, GameIs("faulty", {{"fault", fault}}) + "count: 2");
    stream.Reset(0, 2);
    Answer answer = stream.Do(StepOf({{1, 0, 0}}));
    if (answer.rows.at(0).acts()) answer = stream.Do(StepOf({{1, 1, 0}}));
    EXPECT_THAT(answer.rows, ElementsAre(IsRow(0, STANDING_FAILED), IsRow(1, STANDING_FAILED)));
    EXPECT_THAT(answer.rows.at(0).tensor, Each('\0'));
    EXPECT_EQ(answer.done.message(), "environment 1: the rules failed: the rules are broken");
    EXPECT_THAT(stream.Try("look {environments: 1 seats: 0}"),
                Fails(absl::StatusCode::kFailedPrecondition, "has failed"));
    EXPECT_THAT(stream.Look(0, 0).moves(), ElementsAre("play"));
    EXPECT_THAT(stream.Step({{1, 0, 0}}), ElementsAre(IsRow(0, STANDING_ACTS)));
  }
}

TEST(Episodes, OneThatFailsAtItsStartIsNotTriedForEver) {
  const TestServer server;
  TrainStream stream(
      *server, GameIs("faulty", {{"fault", "start"}}) + "count: 1 autoreset: AUTORESET_SAME_STEP");
  EXPECT_THAT(stream.Reset(), ElementsAre(IsRow(0, STANDING_FAILED), IsRow(1, STANDING_FAILED)));
  EXPECT_THAT(stream.Step({{0, 0, 0}}), SizeIs(2));
}

TEST(Episodes, AGameThatWaitsForSeatsFails) {
  const TestServer server;
  TrainStream stream(*server, GameIs("skirmish", {{"start", "empty"}}) + "count: 1");
  EXPECT_THAT(stream.Do("reset {environments: 0}").done.message(),
              HasSubstr("waits for seats to join"));
}

TEST(Episodes, ATensorHoldsNothingThatItsSeatCannotSee) {
  const TestServer server;
  TrainStream stream(*server, GameIs("kuhn_poker") + "count: 100");
  std::map<std::string, std::set<std::string>> tensors_by_view;
  std::set<std::string> deals;
  for (const Row& row : stream.Reset(0, 100)) {
    tensors_by_view[stream.Look(row.environment, 0).view().text()].insert(row.tensor);
    deals.insert(stream.Look(row.environment, -2).view().text());
  }
  EXPECT_THAT(deals, SizeIs(6));
  EXPECT_THAT(tensors_by_view,
              testing::AllOf(SizeIs(3), Each(testing::Pair(testing::_, SizeIs(1)))));
}

TEST(Looks, GiveWhatAHostedMatchGives) {
  const TestServer server;
  TrainStream stream(*server, GameIs("chess") + "count: 1");
  stream.Reset();
  for (const v1::Encoding encoding : {v1::ENCODING_PLAIN, v1::ENCODING_COMPACT}) {
    Table table = server->Sit("game: 'chess'", encoding);
    EXPECT_EQ(TextOf(stream.Look(0, 0, "encoding: " + v1::Encoding_Name(encoding))),
              TextOf(table.seats[0].NextPrompt()));
  }
  EXPECT_THAT(stream.Look(0, 1).moves(), IsEmpty());
  EXPECT_EQ(stream.Do("look {environments: 0 seats: 1 encoding: ENCODING_COMPACT drawn: true}")
                .sights.at(0)
                .drawing(),
            stream.Look(0, 1).view().text());
}

TEST(Looks, GiveEachEventOnceUnlessTheyAreForADrawing) {
  const TestServer server;
  TrainStream stream(*server, GameIs("chess") + "count: 1 keep_events: true");
  stream.PlayOn(stream.Reset(), 0, 3);
  EXPECT_THAT(stream.Look(0, 0, "drawn: true").events(), SizeIs(3));
  EXPECT_THAT(stream.Look(0, 0).events(), SizeIs(3));
  EXPECT_THAT(stream.Look(0, 0).events(), IsEmpty());
  EXPECT_THAT(stream.Look(0, 1).events(), SizeIs(3));
}

}  // namespace
}  // namespace odeon::harness
