#include <absl/strings/str_cat.h>

#include <algorithm>

#include "services/harness/world_calls.h"
#include "training/train_stream.h"

namespace odeon::harness {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

TEST(Recording, IsAMatchThatVerifiesAndHasTheEpisodesViewsAndReturns) {
  const TestServer server;
  for (const char* game : {"chess", "leduc_poker", "goofspiel", "caves", "coffee_shop", "artillery",
                           "skirmish", "pong"}) {
    SCOPED_TRACE(game);
    TrainStream stream(*server, GameIs(game) + "count: 1 record: 1 opponents {bot: 'random'}");
    const Row last = stream.PlayOn(stream.Reset(1), 0).back();
    ASSERT_THAT(stream.recorded(), SizeIs(1));
    EXPECT_THAT(server->Verify(stream.recorded()), Is("verified: 1"));
    const v1::Match match = server->MatchOf(stream.recorded()[0]);
    EXPECT_EQ(match.seats(0).label(), "random");
    EXPECT_EQ(match.seats(1).label(), "learner");
    EXPECT_NE(match.result().end(), v1::END_ABORTED);
    EXPECT_EQ(match.result().returns(1), last.returned);
    const std::string end = absl::StrCat("seat: 1 step: ", match.result().steps());
    EXPECT_EQ(TextOf(server->ReplayOf(match.id(), end).view()), TextOf(stream.Look(0, 1).view()));
  }
}

TEST(Recording, TakesItsShareOfTheEpisodesAndChangesNone) {
  const TestServer server;
  const std::string open =
      GameIs("leduc_poker") + "count: 50 autoreset: AUTORESET_DISABLED opponents {bot: 'random'} ";
  TrainStream plain(*server, open);
  TrainStream recording(*server, open + "record: 0.1");
  for (int round = 1; round <= 4; ++round) {
    EXPECT_EQ(recording.PlayOn(recording.Reset(100 * round, 50), 0),
              plain.PlayOn(plain.Reset(100 * round, 50), 0));
    EXPECT_THAT(recording.recorded(), SizeIs(5 * round));
  }
  EXPECT_THAT(plain.recorded(), IsEmpty());
  EXPECT_THAT(IdsOf(server->Get<v1::ListReplaysResponse>().matches()),
              testing::UnorderedElementsAreArray(recording.recorded()));
}

TEST(Recording, KeepsForfeitsAndFailuresAndNothingThatWasGivenUp) {
  TestServer server;
  std::vector<std::string> ids;
  {
    TrainStream stream(*server, GameIs("tic_tac_toe") + "count: 1 record: 1");
    stream.Reset();
    stream.Alternate({4});
    stream.Reset();
    stream.Alternate({4, 4});
    ids = stream.recorded();
  }
  for (const std::string fault : {"start", "impact", "constraint", "audience", "world"}) {
    TrainStream stream(*server, GameIs("faulty", {{"fault", fault}}) + "count: 1 record: 1");
    stream.PlayOn(stream.Reset(), 0);
    ids.push_back(stream.recorded().at(0));
    EXPECT_THAT(server->MatchOf(ids.back()).result().reason(), HasSubstr("the rules are broken"));
  }
  server.Restart();
  EXPECT_THAT(server->Verify(ids), Is("verified: 6"));
  const v1::Result forfeit = server->MatchOf(ids[0]).result();
  EXPECT_EQ(forfeit.reason(), "seat 1 played an illegal action");
  EXPECT_THAT(forfeit.returns(), ElementsAre(1, -1));
}

TEST(Recording, ALongEpisodeIsCutShortInTheStoreAlone) {
  const TestServer server;
  TrainStream stream(
      *server, GameIs("endless", {{"steps", "500000"}}) + "count: 1 record: 1 frame_skip: 1000");
  const std::vector<Row> rows = stream.PlayOn(stream.Reset(), 0);
  EXPECT_THAT(rows, SizeIs(501));
  EXPECT_EQ(rows.back().standing, v1::STANDING_TRUNCATED);
  const v1::Result result = server->MatchOf(stream.recorded().at(0)).result();
  EXPECT_THAT(result.reason(), HasSubstr("too long"));
  EXPECT_GT(result.steps(), 100'000);
  EXPECT_THAT(server->Verify(stream.recorded()), Is("verified: 1"));
}

TEST(Recording, AFailingStoreLosesTheRecordAndNotTheStep) {
  const TestServer server;
  TrainStream stream(*server, GameIs("tic_tac_toe") + "count: 1 record: 1");
  stream.Reset();
  server.store().SetFailing(true);
  const Answer answer = stream.Do(StepOf({{0, 0, -1}}));
  server.store().SetFailing(false);
  EXPECT_THAT(answer.rows, SizeIs(2));
  EXPECT_THAT(answer.done.message(), HasSubstr("could not be stored"));
  EXPECT_THAT(stream.recorded(), IsEmpty());
  stream.PlayOn(stream.Reset(), 0);
  EXPECT_THAT(stream.recorded(), SizeIs(1));
}

TEST(Recording, IsRefusedOnAFullDisk) {
  const TestServer server(ServerOptions{.limits = {.reserve_bytes = int64_t{1} << 60}});
  TrainStream stream(*server);
  const std::string open = "open {" + GameIs("tic_tac_toe") + "count: 1 ";
  EXPECT_THAT(stream.Try(open + "record: 0.5}"), Fails(absl::StatusCode::kResourceExhausted));
  EXPECT_TRUE(stream.Try(open + "}").ok());
}

TEST(Recording, NamesTheStoredWorldThatItWasPlayedIn) {
  const TestServer server;
  const std::string world = Added(*server, Noise(20));
  TrainStream stream(*server, "count: 3 record: 1 game {game: 'skirmish' " + Field("world", world) +
                                  "settings {key: 'turns' value: '3'}}");
  stream.PlayOn(stream.Reset(0, 3), 0);
  EXPECT_THAT(server->Verify(stream.recorded()), Is("verified: 3"));
  EXPECT_EQ(server->MatchOf(stream.recorded().at(0)).world(), world);
}

}  // namespace
}  // namespace odeon::harness
