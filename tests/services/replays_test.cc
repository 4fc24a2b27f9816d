#include <absl/strings/str_cat.h>

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "odeon/log/v1/log.pb.h"
#include "odeon/services/runner/log_packing.h"
#include "services/harness/play_out.h"
#include "services/harness/test_server.h"

namespace odeon::harness {
namespace {

using enum absl::StatusCode;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

std::string WonByX(const Client& client) {
  Table table = client.Sit("game: 'tic_tac_toe' seats {label: 'ann'} seats {label: 'bo'}");
  table.Alternate({"1", "4", "2", "5", "3"});
  return table.id;
}

std::vector<std::string> DigestsOf(const Client& client, const std::string& id) {
  std::vector<std::string> digests(client.MatchOf(id).result().steps() + 1);
  for (size_t step = 0; step < digests.size(); ++step) {
    digests[step] = client.ReplayOf(id, absl::StrCat("step: ", step)).digest();
  }
  return digests;
}

TEST(Replays, EveryMethodGivesTheSameResult) {
  const TestServer server;
  const std::string id = WonByX(*server);
  const v1::Match match = server->MatchOf(id);
  EXPECT_THAT(match.seats(), ElementsAre(Is("label: 'ann'"), Is("label: 'bo'")));
  EXPECT_THAT(match.result().digest(), testing::MatchesRegex("[0-9a-f]{16}"));
  EXPECT_THAT(match.result(), Is("end: END_FINISHED returns: [1, -1] steps: 5 " +
                                 Field("digest", match.result().digest())));

  EXPECT_THAT(server->Get<v1::ListReplaysResponse>().matches(), ElementsAre(Is(TextOf(match))));
  EXPECT_THAT(server->Get<v1::BatchGetResultsResponse>(Fields("match_ids", {id, id})).results(),
              ElementsAre(Is(TextOf(match.result())), Is(TextOf(match.result()))));
  const auto replay = server->Get<v1::GetReplayResponse>(Field("match_id", id));
  EXPECT_EQ(TextOf(replay.match()), TextOf(match));
  EXPECT_EQ(replay.steps(0).step(), 5);
  EXPECT_EQ(replay.steps(0).digest(), match.result().digest());
}

TEST(Replays, GiveTheMatchAsItStoodAfterAnyStep) {
  const TestServer server;
  const std::string id = WonByX(*server);
  const v1::ReplayStep start = server->ReplayOf(id, "step: 0");
  EXPECT_EQ(start.view().text(), "1 2 3\n4 5 6\n7 8 9\nturn X, winner -\n");
  EXPECT_THAT(start.moves(), IsEmpty());
  const v1::ReplayStep second = server->ReplayOf(id, "step: 2");
  EXPECT_EQ(second.step(), 2);
  EXPECT_EQ(second.view().text(), "X 2 3\nO 5 6\n7 8 9\nturn X, winner -\n");
  ASSERT_THAT(second.moves(), SizeIs(1));
  EXPECT_EQ(second.moves(0).seat(), 1);
  EXPECT_EQ(second.moves(0).move(), "mark_square 4");
  const std::vector<std::string> digests = DigestsOf(*server, id);
  EXPECT_THAT(std::set(digests.begin(), digests.end()), SizeIs(6));
}

TEST(Replays, ShowEachViewerItsOwnPart) {
  const TestServer server;
  Table table = server->Sit("game: 'scramble' settings {key: 'rounds' value: '1'}");
  table.seats[0].NextPrompt();
  const uint64_t charged = table.seats[0].Act(1, "grab 3").charged_micros();
  for (int seat = 1; seat < 4; ++seat) table.seats[seat].Play("rest");
  const v1::Update live = table.seats[0].Next().update();

  const v1::ReplayStep own = server->ReplayOf(table.id, "seat: 0");
  EXPECT_EQ(TextOf(own.view()), TextOf(live.view()));
  EXPECT_THAT(own.events(), ElementsAre(Is(TextOf(live.events(0))), Is(TextOf(live.events(1)))));
  EXPECT_THAT(own.moves(),
              ElementsAre(Is(absl::StrCat("move: 'grab 3' index: ", own.moves(0).index(),
                                          " decision: 1 charged_micros: ", charged))));

  const v1::ReplayStep outside = server->ReplayOf(table.id, "public: true");
  EXPECT_EQ(ValueIn(outside.view(), "player north", "loot"), "hidden");
  EXPECT_THAT(outside.events(),
              ElementsAre(Is("name: 'rested' fields {name: 'players' integer: 3}")));
  EXPECT_THAT(outside.moves(), IsEmpty());

  const v1::ReplayStep referee = server->ReplayOf(table.id);
  EXPECT_EQ(ValueIn(referee.view(), "player north", "loot"), "3");
  EXPECT_EQ(ValueIn(referee.view(), "player east", "loot"), "0");
  EXPECT_THAT(referee.moves(), SizeIs(4));
}

TEST(Replays, UnderFogASeatSeesItsOwnRowsAsItDidInPlay) {
  const TestServer server;
  const auto matches = server->Create("game: 'caves' seed: 4");
  const Notices told = PlayOut(*server, matches, v1::ENCODING_PLAIN)[0][1];
  std::set<std::string> replayed;
  for (int step = 0; step <= 12; ++step) {
    replayed.insert(
        TextOf(server->ReplayOf(matches[0].id(), absl::StrCat("seat: 1 step: ", step)).view()));
  }
  for (const v1::Notice& notice : told) {
    if (!notice.has_prompt()) continue;
    EXPECT_THAT(replayed, testing::Contains(TextOf(notice.prompt().view())));
  }
}

TEST(Replays, AStepOrASeatThatTheMatchLacksIsRefused) {
  const TestServer server;
  const std::string id = Field("match_id", WonByX(*server));
  for (const char* step : {"step: 6", "step: 4294967295"}) {
    EXPECT_THAT(server->StatusOf<v1::GetReplayResponse>(id + step), Fails(kOutOfRange, "0 to 5"));
  }
  for (const char* seat : {"seat: 2", "seat: 4294967295", "seat: 4294967294"}) {
    EXPECT_THAT(server->StatusOf<v1::GetReplayResponse>(id + seat),
                Fails(kInvalidArgument, "0 to 1"));
  }
}

TEST(Replays, ALiveMatchIsRefused) {
  const TestServer server;
  const std::string id = server->Create("game: 'kuhn_poker'")[0].id();
  const auto refused = Fails(kFailedPrecondition, id);
  EXPECT_THAT(server->StatusOf<v1::GetReplayResponse>(Field("match_id", id)), refused);
  EXPECT_THAT(server->StatusOf<v1::BatchGetResultsResponse>(Field("match_ids", id)), refused);
  EXPECT_THAT(server->StatusOf<v1::VerifyReplaysResponse>(Field("match_ids", id)), refused);
  EXPECT_THAT(server->Get<v1::ListReplaysResponse>().matches(), IsEmpty());
}

TEST(Replays, ABatchHasAtMostAThousandIds) {
  const TestServer server;
  std::vector<std::string> ids(1000, WonByX(*server));
  EXPECT_THAT(server->Verify(ids), Is("verified: 1000"));
  ids.push_back(ids[0]);
  const auto refused = Fails(kInvalidArgument, "1000");
  EXPECT_THAT(server->StatusOf<v1::BatchGetResultsResponse>(Fields("match_ids", ids)), refused);
  EXPECT_THAT(server->StatusOf<v1::VerifyReplaysResponse>(Fields("match_ids", ids)), refused);
}

TEST(Determinism, AnyServerAndAnyNumberOfWorkersGiveTheSameDigestAtEveryStep) {
  const auto play = [](int workers, v1::Encoding encoding) {
    const TestServer server(workers);
    const auto matches = server->Create("game: 'caves' seed: 9 count: 8");
    PlayOut(*server, matches, encoding);
    std::vector<std::vector<std::string>> digests;
    for (const std::string& id : IdsOf(matches)) digests.push_back(DigestsOf(*server, id));
    return digests;
  };
  const auto digests = play(1, v1::ENCODING_PLAIN);
  EXPECT_EQ(play(4, v1::ENCODING_COMPACT), digests);
  // From another process, so that nothing can depend on addresses or on a hash's salt.
  EXPECT_EQ(digests[7].back(), "f220ac7ed629c648");
}

// A match whose log is entry 0, the start, and then one answer for each of its five steps.
class Tampering : public testing::Test {
 protected:
  void ChangeBytes(std::function<void(std::string&)> change) {
    server.store().Falsify(MatchId::FromText(id).value_or(MatchId{}), std::move(change));
  }

  void Change(const std::function<void(log::v1::Log&)>& change) {
    ChangeBytes([change](std::string& bytes) {
      log::v1::Log log;
      log::v1::Log packed;
      ASSERT_TRUE(packed.ParseFromString(bytes));
      hosting::ForEachEntry(packed, [&](const log::v1::Entry& entry) {
        *log.add_entries() = entry;
        return true;
      });
      change(log);
      bytes = hosting::Packed(log.SerializeAsString());
    });
  }

  // The match fails, without taking a sound one with it, and is not shown as another game.
  void ExpectCaught(const std::string& reason) {
    const v1::VerifyReplaysResponse verdict = server->Verify({id, WonByX(*server)});
    EXPECT_EQ(verdict.verified(), 1);
    ASSERT_THAT(verdict.failures(), SizeIs(1));
    EXPECT_EQ(verdict.failures(0).match_id(), id);
    EXPECT_THAT(verdict.failures(0).reason(), HasSubstr(reason));
    EXPECT_THAT(server->StatusOf<v1::GetReplayResponse>(Field("match_id", id)),
                Fails(kDataLoss, reason));
  }

  TestServer server;
  std::string id = WonByX(*server);
};

TEST_F(Tampering, AnotherLegalMoveIsCaughtAtItsStep) {
  Change([](log::v1::Log& log) { log.mutable_entries(2)->mutable_answer()->set_move(8); });
  ExpectCaught("step 2");
}

TEST_F(Tampering, AnIllegalMoveIsCaughtAtItsStep) {
  Change([](log::v1::Log& log) { log.mutable_entries(3)->mutable_answer()->set_move(0); });
  ExpectCaught("step 3");
}

TEST_F(Tampering, ASeatThatDoesNotExistIsCaughtAtItsStep) {
  Change([](log::v1::Log& log) { log.mutable_entries(3)->mutable_answer()->set_seat(~0U); });
  ExpectCaught("step 3");
}

TEST_F(Tampering, AChangedOrMissingDigestIsCaughtAtItsStep) {
  Change([](log::v1::Log& log) { log.mutable_entries(4)->set_digest(1); });
  ExpectCaught("step 4");
  Change([](log::v1::Log& log) { log.mutable_entries(4)->clear_digest(); });
  ExpectCaught("step 4");
}

TEST_F(Tampering, AnotherGameIsCaught) {
  Change(
      [](log::v1::Log& log) { log.mutable_entries(0)->mutable_start()->set_game("kuhn_poker"); });
  ExpectCaught("step 0");
}

TEST_F(Tampering, ALogOfOtherPlayersIsNotTheStoredResults) {
  Change([](log::v1::Log& log) { log.mutable_entries(0)->mutable_start()->set_labels(0, "eve"); });
  EXPECT_THAT(server->Verify({id}).failures().at(0).reason(), HasSubstr("eve"));
}

TEST_F(Tampering, AMissingLastMoveIsCaught) {
  Change([](log::v1::Log& log) { log.mutable_entries()->RemoveLast(); });
  ExpectCaught("step 5");
}

TEST_F(Tampering, ALogCutAtAnyByteIsCaught) {
  size_t size = 1;
  for (size_t kept = 0; kept < size; ++kept) {
    ChangeBytes([&size, kept](std::string& bytes) {
      size = bytes.size();
      bytes.resize(kept);
    });
    ASSERT_THAT(server->Verify({id}).failures(), SizeIs(1)) << kept;
  }
  EXPECT_GT(size, 50);
}

}  // namespace
}  // namespace odeon::harness
