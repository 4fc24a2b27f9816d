// A disk that fails or fills, and what keeps the store small.

#include <array>

#include "eventually.h"
#include "odeon/services/runner/committer.h"
#include "odeon/storage/sqlite/sqlite_store.h"
#include "services/harness/metrics_page.h"
#include "services/harness/play_out.h"
#include "services/harness/replay_files.h"
#include "services/harness/test_server.h"
#include "temporary_folder.h"

namespace odeon::harness {
namespace {

using enum absl::StatusCode;
using testing::ElementsAre;
using testing::IsEmpty;

std::string Played(const TestServer& server, const std::string& more = "") {
  const auto matches = server.admin().Create("game: 'tic_tac_toe' " + more);
  PlayOut(*server, matches);
  return matches[0].id();
}

TEST(FailingDisk, PausesMatchesAndTheirClocksUntilItClears) {
  const TestServer server;
  Table table = server->Sit("game: 'goofspiel' clock {move_time {seconds: 3}}");
  for (Seat& seat : table.seats) seat.NextPrompt();
  const auto metric = [&](const char* name) { return Scrape(server.http_address()).at(name); };

  server.store().SetFailing(true);
  table.seats[0].Send("act {decision: 1 move: '1'}");
  // Each takes a fifth of a second, so together they outlast the other seat's time.
  ASSERT_TRUE(Eventually([&] { return metric("odeon_commit_failures_total") > 17; }));
  EXPECT_FALSE(server->IsServing());
  EXPECT_EQ(metric("odeon_serving"), 0);
  EXPECT_TRUE(table.seats[0].stream().IsQuiet());
  EXPECT_THAT(server->StatusOf<v1::CreateMatchesResponse>("game: 'goofspiel'"),
              Fails(kUnavailable, "disk"));
  EXPECT_THAT(Stored(server), IsEmpty());

  server.store().SetFailing(false);
  EXPECT_EQ(table.seats[0].NextReceipt().verdict(), v1::VERDICT_ACCEPTED);
  EXPECT_EQ(table.seats[1].Act(1, "2").verdict(), v1::VERDICT_ACCEPTED);
  EXPECT_TRUE(server->IsServing());
  EXPECT_EQ(metric("odeon_serving"), 1);
}

TEST(FailingDisk, DoesNotHoldUpAStopAndWhatWasNotStoredWasNotAcknowledged) {
  TestServer server;
  const v1::CreatedMatch match = server->Create("game: 'tic_tac_toe'")[0];
  Table table = server->Sit(match);
  table.seats[0].News();
  table.seats[1].News();
  server.store().SetFailing(true);
  table.seats[0].Send("act {decision: 1 move: '1'}");
  ASSERT_TRUE(Eventually([&] { return !server->IsServing(); }));
  server.Restart();
  EXPECT_THAT(table.seats[0].stream().Rest(), IsEmpty());
  EXPECT_EQ(server->Sit(match).seats[0].NextPrompt().decision(), 1);
}

TEST(FailingDisk, ACommitThatFailsInPlaceIsMadeAgainAloneAndInItsTurn) {
  const TemporaryFolder folder;
  TappedStore store(OpenSqliteStore(folder.path() / "odeon.db", Sync::kProcess).value());
  hosting::Metrics metrics;
  hosting::MatchTime time(1);
  std::mutex mutex;
  std::string released;
  std::thread::id releaser;
  hosting::Committer committer(store, metrics, time, nullptr);
  const auto submit = [&](const std::string& name) {
    hosting::Batch batch;
    batch.writes.emplace_back();
    batch.afterwards.emplace_back([&, name] {
      const std::scoped_lock lock(mutex);
      released += name;
      releaser = std::this_thread::get_id();
    });
    committer.Submit(std::move(batch), /*idle=*/true);
  };
  const auto told = [&] {
    const std::scoped_lock lock(mutex);
    return std::pair(released, releaser);
  };
  ASSERT_TRUE(Eventually([&] {
    submit("");
    return told().second == std::this_thread::get_id();
  }));

  std::jthread submitter;
  {
    const TappedStore::Hold hold(store);
    submitter = std::jthread([&] { submit("a"); });
    hold.AwaitCommit();
    submit("b");
    store.SetFailing(true);
  }
  EXPECT_TRUE(Eventually([&] { return committer.failing(); }));
  EXPECT_EQ(told().first, "");
  const int64_t before = store.tally().commits;
  store.SetFailing(false);
  EXPECT_TRUE(Eventually([&] { return told().first == "ab"; }));
  // A store that had made the first attempt after all would pass over whatever joined its repeat.
  EXPECT_EQ(store.tally().commits, before + 2);
}

TEST(Reserve, BelowItNewMatchesAreRefusedWhileOthersGoOnAndDeletingWorks) {
  TestServer server;
  const std::string ended = Played(server);
  const std::string request = "game: 'tic_tac_toe' request_id: 'one that is repeated'";
  const v1::CreatedMatch live = server->Create(request)[0];
  server.options().limits.reserve_bytes = int64_t{1} << 60;
  server.Restart();
  EXPECT_THAT(server->StatusOf<v1::CreateMatchesResponse>("game: 'tic_tac_toe'"),
              Fails(kResourceExhausted, "below its reserve"));
  EXPECT_EQ(server->Create(request)[0].id(), live.id());
  PlayOut(*server, {live});
  EXPECT_THAT(server.admin().Get<v1::DeleteReplaysResponse>(Field("match_ids", ended)),
              Is("deleted: 1"));
  EXPECT_THAT(Stored(server), ElementsAre(live.id()));
}

TEST(Deleting, IsAllOrNothingAndACrashRevivesNothing) {
  TestServer server;
  const std::string ended = Played(server);
  const std::string live = server->Create("game: 'tic_tac_toe'")[0].id();
  const auto erase = [&](const std::vector<std::string>& ids) {
    return server.admin().StatusOf<v1::DeleteReplaysResponse>(Fields("match_ids", ids));
  };
  EXPECT_THAT(erase({ended, live}), Fails(kFailedPrecondition, "has not ended"));
  EXPECT_THAT(erase({ended, std::string(32, '0')}), Fails(kNotFound));
  EXPECT_THAT(Stored(server), ElementsAre(ended));
  EXPECT_EQ(erase({ended, ended}), absl::OkStatus());
  server.Crash();
  EXPECT_THAT(IdsOf(server->Get<v1::ListMatchesResponse>().matches()), ElementsAre(live));
  EXPECT_THAT(Stored(server), IsEmpty());
}

TEST(Retention, DeletesOldReplaysAndSparesKeptAndLiveOnes) {
  const TestServer server({.retention = {.max_age_millis = 1}});
  const v1::CreatedMatch live = server->Create("game: 'tic_tac_toe'")[0];
  const std::string kept = Played(server, "keep: true");
  Played(server, "count: 600");
  EXPECT_TRUE(Eventually([&] { return Stored(server).size() == 1; }));
  EXPECT_THAT(server->Verify({kept}), Is("verified: 1"));
  server->Sit(live).Alternate({"1"});
}

TEST(Damage, ALogThatCannotBeReplayedCostsItsOwnMatchAlone) {
  TestServer server;
  const v1::CreatedMatch sound = server->Create("game: 'tic_tac_toe'")[0];
  const v1::CreatedMatch gapped = server->Create("game: 'tic_tac_toe'")[0];
  const MatchId garbled = MatchId::FromText(gapped.id()).value().Plus(1);
  Writes damage{.shard = 9, .sequence = 1};
  AppendToJournal(damage.journal, MatchId::FromText(gapped.id()).value(), 9999, "later");
  AppendToJournal(damage.journal, garbled, 0, "\xff\xff");
  ASSERT_EQ(server.store().Commit(std::array<const Writes*, 1>{&damage}), absl::OkStatus());
  server.Restart();
  EXPECT_THAT(server->MatchOf(gapped.id()).result().reason(), testing::HasSubstr("has a gap"));
  EXPECT_EQ(server->MatchOf(garbled.text()).result().end(), v1::END_ABORTED);
  PlayOut(*server, {sound});
  EXPECT_EQ(server->Verify({sound.id(), gapped.id(), garbled.text()}).verified(), 1);
}

}  // namespace
}  // namespace odeon::harness
