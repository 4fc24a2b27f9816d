// Matches in stored worlds: loading, the cache, restarts, and what deleting keeps.

#include <optional>

#include "eventually.h"
#include "services/harness/metrics_page.h"
#include "services/harness/play_out.h"
#include "services/harness/test_server.h"
#include "services/harness/world_calls.h"

namespace odeon::harness {
namespace {

using enum absl::StatusCode;
using hosting::kMiB;
using testing::HasSubstr;
using testing::IsEmpty;

// It is stored in five parts, and takes 1.2 MiB.
WorldParts Large(uint64_t seed = 0) { return Noise(500, seed); }
constexpr int kParts = 5;

int64_t WorldBytes(const TestServer& server) {
  return static_cast<int64_t>(Scrape(server.http_address()).at("odeon_world_cache_bytes"));
}

v1::Result ResultOf(const TestServer& server, const std::string& id) {
  EXPECT_TRUE(Eventually([&] { return server->MatchOf(id).has_result(); }));
  return server->MatchOf(id).result();
}

std::string PlayedIn(const TestServer& server, const std::string& world) {
  const std::vector<v1::CreatedMatch> matches = server->Create(MatchIn(world));
  PlayOut(*server, matches);
  EXPECT_EQ(ResultOf(server, matches[0].id()).end(), v1::END_FINISHED);
  return matches[0].id();
}

void Abort(const TestServer& server, const std::string& id) {
  server.admin().Get<v1::AbortMatchResponse>(Field("match_id", id));
}

void Delete(const TestServer& server, const std::string& world) {
  server.admin().Get<v1::DeleteWorldResponse>(Field("world", world));
}

bool IsKept(const TestServer& server, const std::string& digest) {
  return server->StatusOf<v1::GetWorldResponse>(Field("world", digest)).ok();
}

// Returns once the sweeper has looked at all that was deleted before.
void AwaitSweep(const TestServer& server) {
  for (const int round : {1, 2}) {
    const std::string decoy = Added(*server, Noise(3, round), "decoy");
    Delete(server, decoy);
    ASSERT_TRUE(Eventually([&] {
      const std::vector<WorldRecord> records = server.store().worlds().Records().value();
      return std::ranges::count(records, decoy, &WorldRecord::digest) == 0;
    }));
  }
}

TEST(Loading, OtherMatchesAdvanceWhileOneWaitsWithItsClockStopped) {
  const TestServer server;
  const std::string slow = Added(*server, Large(), "slow");
  Added(*server, Noise(9), "other");
  std::optional<TappedWorlds::Hold> hold(std::in_place, server.store().worlds(), slow);
  Table waiting = server->Sit(MatchIn("slow") + "clock {bank {seconds: 600}}");
  const std::string hurry = "clock {move_time {nanos: 20000000}}";
  const Table hurried = server->Sit(MatchIn("slow") + hurry);
  hold->AwaitRead();

  PlayOut(*server, server->Create("game: 'tic_tac_toe' count: 10"));
  PlayedIn(server, "other");
  // So a clock that had been running would have run out by now.
  const Table witness = server->Sit("game: 'tic_tac_toe' " + hurry);
  EXPECT_EQ(ResultOf(server, witness.id).end(), v1::END_FORFEIT);
  EXPECT_FALSE(server->MatchOf(hurried.id).has_result());
  EXPECT_FALSE(server->MatchOf(waiting.id).has_result());

  hold.reset();
  EXPECT_EQ(waiting.seats[0].NextPrompt().bank_micros(), 600'000'000);
}

TEST(Loading, ManyMatchesAndCallsShareOneLoadAndOneCopy) {
  const TestServer server;
  const std::string digest = Added(*server, Large());
  std::optional<TappedWorlds::Hold> hold(std::in_place, server.store().worlds(), digest);
  const std::vector<v1::CreatedMatch> matches = server->Create(MatchIn(digest) + "count: 100");
  hold->AwaitRead();
  const auto chunks =
      server->Begin<v1::StreamWorldResponse>("world: 'noise' around: '0,0' radius: 0");
  // It hears how far the matches' load has come.
  for (v1::StreamWorldResponse told; told.pieces_size() < 2;)
    told.MergeFromString(chunks->Read().value());
  hold.reset();

  for (const v1::CreatedMatch& match : matches) server->Sit(match).seats[0].NextPrompt();
  while (chunks->Read()) {
  }
  EXPECT_EQ(chunks->Finish(), absl::OkStatus());
  EXPECT_EQ(server.store().worlds().parts_read(), kParts);
  EXPECT_EQ(WorldBytes(server), World(Large()).bytes());
}

TEST(Loading, ItIsCancelledOnceTheLastMatchThatWaitsIsAborted) {
  const TestServer server;
  for (const int aborted : {2, 1}) {
    const std::string digest = Added(*server, Large(aborted));
    const int before = server.store().worlds().parts_read();
    std::optional<TappedWorlds::Hold> hold(std::in_place, server.store().worlds(), digest);
    const std::vector<v1::CreatedMatch> matches = server->Create(MatchIn(digest) + "count: 2");
    hold->AwaitRead();
    ASSERT_GT(WorldBytes(server), 0);
    for (int i = 0; i < aborted; ++i) Abort(server, matches[i].id());
    hold.reset();
    if (aborted == 2) {
      EXPECT_TRUE(Eventually([&] { return WorldBytes(server) == 0; }));
    } else {
      server->Sit(matches[1]).seats[0].NextPrompt();
    }
    EXPECT_EQ(server.store().worlds().parts_read() - before, aborted == 2 ? 1 : kParts);
  }
}

TEST(Loading, OneThatFailsAbortsOnlyTheMatchesThatNeedItWithTheReason) {
  const TestServer server;
  const std::string damaged = Added(*server, Large(), "damaged");
  Table other = server->Sit(MatchIn(Added(*server, Noise(9), "sound")));
  server.store().worlds().Falsify(damaged, [](int part, std::optional<std::string>& row) {
    if (part == 3) (*row)[row->size() / 2] ^= 1;
  });
  for (const v1::CreatedMatch& match : server->Create(MatchIn("damaged") + "count: 3")) {
    const v1::Result result = ResultOf(server, match.id());
    EXPECT_EQ(result.end(), v1::END_ABORTED);
    EXPECT_EQ(result.reason(),
              "the world could not be loaded: the store's level 1 does not give its digest");
  }
  other.seats[0].NextPrompt();
  EXPECT_FALSE(server->MatchOf(other.id).has_result());
  EXPECT_EQ(WorldBytes(server), World(Noise(9)).bytes());
}

TEST(Loading, ALevelThatDoesNotFitBesideThoseInUseIsRefusedByTheLimit) {
  TestServer server({.limits = {.world_cache_bytes = 2 * kMiB}});
  Table first = server->Sit(MatchIn(Added(*server, Large(1))));
  first.seats[0].NextPrompt();
  const std::string second = Added(*server, Large(2));
  EXPECT_THAT(ResultOf(server, server->Create(MatchIn(second))[0].id()).reason(),
              HasSubstr("world cache of 2 MiB"));

  // What was admitted goes on, also under a lower limit.
  server.options().limits.world_cache_bytes = kMiB;
  server.Restart();
  EXPECT_FALSE(server->MatchOf(first.id).has_result());
}

TEST(Deleting, AWorldStaysUnderItsDigestForALiveMatchAndThenItsReplay) {
  TestServer server;
  const std::string digest = Added(*server, Noise(9), "meadow");
  const std::vector<v1::CreatedMatch> matches = server->Create(MatchIn("meadow"));
  const std::string id = matches[0].id();
  server->Sit(matches[0]).seats[0].NextPrompt();
  Delete(server, "meadow");
  EXPECT_THAT(WorldNames(*server), IsEmpty());
  EXPECT_THAT(server->StatusOf<v1::CreateMatchesResponse>(MatchIn("meadow")), Fails(kNotFound));
  AwaitSweep(server);
  server.Restart();
  AwaitSweep(server);

  PlayOut(*server, matches);
  EXPECT_EQ(ResultOf(server, id).end(), v1::END_FINISHED);
  AwaitSweep(server);
  server.Restart();
  EXPECT_THAT(server->Verify({id}), Is("verified: 1"));
  const auto forks = server->Create("fork {step: 2 " + Field("match_id", id) + "}");
  PlayOut(*server, forks);
  EXPECT_EQ(server->MatchOf(forks[0].id()).world(), digest);

  server.admin().Get<v1::DeleteReplaysResponse>(Field("match_ids", id));
  AwaitSweep(server);
  EXPECT_TRUE(IsKept(server, digest));
  server.admin().Get<v1::DeleteReplaysResponse>(Field("match_ids", forks[0].id()));
  EXPECT_TRUE(Eventually([&] { return server.store().worlds().Records().value().empty(); }));
  EXPECT_FALSE(IsKept(server, digest));

  Added(*server, Noise(9), "again");
  PlayedIn(server, "again");
}

TEST(Deleting, AWorldStaysForALiveMatchWhoseGameTheProgramLacks) {
  TestServer server;
  const std::string digest = Added(*server, Noise(9));
  const std::vector<v1::CreatedMatch> matches = server->Create(MatchIn(digest));
  Delete(server, digest);
  const Catalogue all = std::exchange(server.catalogue(), {});
  server.Restart();
  AwaitSweep(server);
  server.catalogue() = all;
  server.Restart();
  PlayOut(*server, matches);
  EXPECT_EQ(ResultOf(server, matches[0].id()).end(), v1::END_FINISHED);
}

TEST(Deleting, AddingAWorldThatIsStillKeptListsItAgainAndStoresNothing) {
  const TestServer server;
  const std::string digest = Added(*server, Noise(9), "old");
  PlayedIn(server, "old");
  Delete(server, "old");
  const int rows = server.store().worlds().rows_appended();
  Added(*server, Noise(9), "new");
  EXPECT_THAT(WorldNames(*server), testing::ElementsAre("new-" + digest.substr(0, 8)));
  EXPECT_EQ(server.store().worlds().rows_appended(), rows);
}

}  // namespace
}  // namespace odeon::harness
