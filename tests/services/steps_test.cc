// How steps are gathered and how matches end, as seats and watchers see it.

#include <algorithm>
#include <array>
#include <set>
#include <string>
#include <vector>

#include "services/harness/play_out.h"
#include "services/harness/test_server.h"

namespace odeon::harness {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

TEST(WaitingForAll, EveryOrderOfArrivalIsAcceptedAndGivesOneOutcome) {
  const TestServer server;
  const std::array<std::string, 4> moves = {"grab 3", "grab 3", "guard 2", "grab 2"};
  std::array<int, 4> order = {0, 1, 2, 3};
  std::set<std::string> outcomes;
  for (bool more = true; more; more = std::ranges::next_permutation(order).found) {
    Table table = server->Sit("game: 'scramble' settings {key: 'rounds' value: '1'}");
    for (const int seat : order) table.seats[seat].Play(moves.at(seat));
    EXPECT_THAT(table.seats[1].Next().update().events(), ElementsAre(Is("name: 'move_failed'")));
    EXPECT_THAT(table.seats[1].NextEnd(), Is("end: END_FINISHED returns: [1, -1, 1, -1]"));
    outcomes.insert(server->MatchOf(table.id).result().digest());
  }
  EXPECT_THAT(outcomes, SizeIs(1));
}

TEST(WaitingForAll, NobodySeesAMoveEarly) {
  const TestServer server;
  Table table = server->Sit("game: 'goofspiel' settings {key: 'cards' value: '2'}");
  NoticeStream watcher = server->Watch(table.id);
  const v1::Update opening = watcher.Next().update();
  const v1::Prompt prompt = table.seats[1].NextPrompt();

  table.seats[0].Play("bid 2");
  EXPECT_THAT(table.seats[1].News(), IsEmpty());
  EXPECT_EQ(TextOf(server->Watch(table.id).Next().update()), TextOf(opening));
  Seat back(server->Play(), table.tokens[1]);
  EXPECT_EQ(TextOf(back.NextPrompt()), TextOf(prompt));

  back.Act(1, "bid 1");
  const v1::View next = watcher.Next().update().view();
  EXPECT_EQ(ValueIn(next, "player 1", "last_bid"), "2");
  EXPECT_EQ(ValueIn(next, "player 2", "last_bid"), "1");
}

TEST(WaitingForAll, AnAnswerCannotBeChangedOrBeAskedForAgain) {
  const TestServer server;
  Table table = server->Sit("game: 'goofspiel'");
  table.seats[0].Play("bid 2");
  Seat back(server->Play(), table.tokens[0]);
  EXPECT_TRUE(back.Next().has_update());
  EXPECT_THAT(back.Act(1, "bid 3"), IsRefusal(v1::VERDICT_ALREADY_ANSWERED));
  table.seats[1].Play("bid 1");
  EXPECT_EQ(ValueIn(back.NextPrompt().view(), "player 1", "last_bid"), "2");
}

TEST(FirstAnswer, TakesTheStepAndMakesTheOthersStale) {
  const TestServer server;
  Table table = server->Sit("game: 'coffee_shop'");
  EXPECT_TRUE(table.seats[0].NextPrompt().may_decline());
  table.seats[1].Play("order latte 1");
  EXPECT_THAT(table.seats[0].Act(1, "browse"), IsRefusal(v1::VERDICT_STALE));
  const v1::Prompt prompt = table.seats[0].NextPrompt();
  EXPECT_EQ(prompt.decision(), 2);
  EXPECT_EQ(ValueIn(prompt.view(), "scene", "minute"), "1");
  EXPECT_EQ(ValueIn(prompt.view(), "cup 1", "owner"), "2");
}

TEST(FirstAnswer, ARefusedAnswerDoesNotTakeTheStep) {
  const TestServer server;
  Table table = server->Sit("game: 'coffee_shop'");
  EXPECT_THAT(table.seats[0].Act(1, "order espresso 3"), IsRefusal(v1::VERDICT_ILLEGAL));
  EXPECT_EQ(table.seats[1].Act(1, "browse").verdict(), v1::VERDICT_ACCEPTED);
}

TEST(FirstAnswer, TheStepPassesOnceAllHaveDeclined) {
  const TestServer server;
  Table table = server->Sit("game: 'coffee_shop' settings {key: 'minutes' value: '2'}");
  for (Seat& seat : table.seats) seat.NextPrompt();
  const std::string decline = "act {decision: 1 decline: true}";
  const v1::Receipt receipt = table.seats[0].Try(decline);
  EXPECT_EQ(receipt.verdict(), v1::VERDICT_ACCEPTED);
  EXPECT_EQ(TextOf(table.seats[0].Try(decline)), TextOf(receipt));
  EXPECT_THAT(table.seats[0].Act(1, "browse"), IsRefusal(v1::VERDICT_ALREADY_ANSWERED));
  EXPECT_THAT(table.seats[1].News(), IsEmpty());

  EXPECT_EQ(table.seats[1].Try(decline).verdict(), v1::VERDICT_ACCEPTED);
  EXPECT_EQ(ValueIn(table.seats[0].NextPrompt().view(), "scene", "minute"), "1");
  table.seats[1].Play("browse");
  EXPECT_TRUE(table.seats[0].Next().update().closes_prompt());

  const auto moves = server->ReplayOf(table.id, "step: 1").moves();
  ASSERT_THAT(moves, SizeIs(2));
  EXPECT_EQ(moves[0].move() + moves[1].move(), "");
  EXPECT_THAT(server->Verify({table.id}), Is("verified: 1"));
}

TEST(Worlds, PlayWaitsForEachWorldAndGoesOnInIt) {
  const TestServer server;
  Table table = server->Sit("game: 'caves' settings {key: 'turns' value: '1'}");
  Seat& lower = table.seats[1];
  const v1::Prompt first = lower.NextPrompt();
  EXPECT_THAT(first.view().terrain(),
              ElementsAre(Is("x: 3 y: 2"), Is("x: 4 y: 2"), Is("x: 3 y: 3"), Is("x: 4 y: 3")));
  lower.Act(1, "wait");
  table.seats[0].Play("wait");

  const v1::Prompt second = lower.NextPrompt();
  EXPECT_EQ(second.decision(), 2);
  EXPECT_EQ(ValueIn(second.view(), "scene", "cave"), "2");
  EXPECT_THAT(second.view().terrain(), Contains(Is("x: 5 y: 3")));
  lower.Act(2, "wait");
  table.seats[0].Play("wait");
  EXPECT_EQ(lower.NextEnd().end(), v1::END_FINISHED);
  // Entering a world is a part of the step that asked for it.
  EXPECT_EQ(server->MatchOf(table.id).result().steps(), 2);
  for (const int step : {0, 1}) {
    const auto replayed = server->ReplayOf(table.id, "seat: 1 step: " + std::to_string(step));
    EXPECT_EQ(TextOf(replayed.view()), TextOf((step == 0 ? first : second).view()));
    EXPECT_EQ(replayed.moves_size(), step);
  }
  EXPECT_THAT(server->Verify({table.id}), Is("verified: 1"));
}

TEST(StepLimit, TruncatesAGameThatCouldGoOn) {
  const TestServer server;
  const auto matches = server->Create("game: 'endless'");
  EXPECT_THAT(PlayOut(*server, matches)[0][0].back().ended(), Is("end: END_TRUNCATED returns: 0"));
  EXPECT_EQ(server->MatchOf(matches[0].id()).result().steps(), 20);
  EXPECT_THAT(server->Verify(IdsOf(matches)), Is("verified: 1"));
}

TEST(StepLimit, AWinOnTheLastAllowedStepIsAFinish) {
  const TestServer server;
  const auto matches = server->Create("game: 'endless' settings {key: 'win_at' value: '20'}");
  EXPECT_THAT(PlayOut(*server, matches)[0][0].back().ended(), Is("end: END_FINISHED returns: 1"));
}

void ExpectAborted(const v1::Ended& ended) {
  EXPECT_EQ(ended.end(), v1::END_ABORTED);
  EXPECT_THAT(ended.reason(), HasSubstr("the rules are broken"));
}

// Each value of the setting "fault" that strikes during play.
class FaultyRules : public testing::TestWithParam<std::string> {};

TEST_P(FaultyRules, AbortTheirOwnMatchAloneAndEveryoneIsToldWhy) {
  TestServer server;
  Table bystander = server->Sit("game: 'tic_tac_toe'");
  const auto matches =
      server->Create("game: 'faulty' settings {key: 'fault' " + Field("value", GetParam()) + "}");
  const std::string id = matches[0].id();
  NoticeStream watcher = server->Watch(id);
  const auto told = PlayOut(*server, matches);
  for (const Notices& seat : told[0]) ExpectAborted(seat.back().ended());
  ExpectAborted(watcher.Rest().back().ended());
  bystander.Alternate({"1", "4", "2", "5", "3"});

  server.Restart();
  const auto replay = server->Get<v1::GetReplayResponse>(Field("match_id", id));
  EXPECT_EQ(replay.match().result().end(), v1::END_ABORTED);
  EXPECT_THAT(replay.match().result().reason(), HasSubstr("the rules are broken"));
  EXPECT_EQ(replay.steps(0).step(), replay.match().result().steps());
  EXPECT_EQ(ValueIn(server->ReplayOf(id, "step: 0").view(), "scene", "played"), "0");
  EXPECT_THAT(server->Verify({id, bystander.id}), Is("verified: 2"));
}

INSTANTIATE_TEST_SUITE_P(, FaultyRules,
                         testing::Values("impact", "constraint", "audience", "world"),
                         [](const auto& info) { return info.param; });

TEST(FaultyStart, AbortsTheMatchBeforeAnyoneIsSeated) {
  const TestServer server;
  Table table = server->Sit("game: 'faulty' settings {key: 'fault' value: 'start'}");
  ExpectAborted(table.seats[0].NextEnd());
  EXPECT_EQ(server->MatchOf(table.id).result().end(), v1::END_ABORTED);
  EXPECT_THAT(server->Verify({table.id}), Is("verified: 1"));
}

}  // namespace
}  // namespace odeon::harness
