#include "odeon/storage/postgres/postgres_store.h"

#include <array>
#include <cstdio>
#include <future>
#include <stdexcept>

#include "eventually.h"
#include "odeon/storage/postgres/shards.h"
#include "odeon/storage/tournament_store.h"
#include "storage/store_contract.h"
#include "storage/store_shorthand.h"

namespace odeon::postgres {
namespace {

using absl::StatusCode;
using testing::ElementsAre;
using testing::IsEmpty;

// A server of its own.
class Place : public StorePlace {
 public:
  Place() {
    std::array<char, 256> line{};
    if (!server_ || fgets(line.data(), line.size(), server_.get()) == nullptr) {
      throw std::runtime_error("PostgreSQL did not start");
    }
    url_ = line.data();
    url_.pop_back();
  }

  absl::StatusOr<std::unique_ptr<Store>> Open() override {
    const auto database = Database::Open({.url = url_});
    if (!database.ok()) return database.status();
    return StoreOn(*database);
  }

  const std::string& url() const { return url_; }

 private:
  // NOLINTNEXTLINE(bugprone-command-processor): the command is fixed.
  std::unique_ptr<FILE, int (*)(FILE*)> server_{popen("python3 tests/cluster/postgres.py", "re"),
                                                pclose};
  std::string url_;
};

INSTANTIATE_TEST_SUITE_P(Postgres, StoreContract,
                         testing::Values(StoreKind{"postgres",
                                                   [] { return std::make_unique<Place>(); }}));

class Leases : public testing::Test, protected Place {
 protected:
  void Run(const std::string& sql) {
    ASSERT_THAT(database->With([&](Connection& connection) { connection.RunScript(sql); }), IsOk());
  }

  // As a node that finds all leases run out.
  std::shared_ptr<Lease> TakeOver() {
    Run("UPDATE shards SET held_until = now() - interval '1 s'");
    return Shards(*database, std::chrono::milliseconds(1)).Claim("second", false).value();
  }

  int64_t WaitingForLocks() {
    return Outsider().Integer("SELECT count(*) FROM pg_locks WHERE NOT granted");
  }

  Connection Outsider() const { return {url(), std::chrono::minutes(1)}; }

  std::shared_ptr<Database> database = Database::Open({.url = url()}).value();
  Shards shards{*database, std::chrono::hours(1)};
  std::shared_ptr<Lease> lease = shards.Claim("first", true).value();
  std::unique_ptr<Store> store = StoreOn(database, lease);
  const Writes first{.sequence = 1, .journal = Journal({{Id(1), 0, "a"}})};
};

TEST_F(Leases, AHeldShardIsNotClaimedAndEachHolderRecoversItsOwn) {
  EXPECT_EQ(shards.Claim("second", false).value(), nullptr);
  const std::shared_ptr<Lease> other = shards.Claim("second", true).value();
  ASSERT_EQ(other->shard(), 1);
  ASSERT_THAT(Commit(*store, first), IsOk());
  EXPECT_THAT(Recover(*StoreOn(database, other)), IsEmpty());
  EXPECT_THAT(Recover(*store), ElementsAre(Live{Id(1), "a"}));
}

TEST_F(Leases, AnOldEpochWritesNothing) {
  ASSERT_THAT(Commit(*store, first), IsOk());
  const int64_t cup = store->tournaments().AddTournament("cup", "").value();
  const std::unique_ptr<Store> next = StoreOn(database, TakeOver());
  const auto lost = FailsWith(StatusCode::kAborted, "another node");
  EXPECT_THAT(Commit(*store, {.sequence = 2, .journal = Journal({{Id(1), 1, "b"}})}), lost);
  EXPECT_THAT(Commit(*store, {}), lost);
  EXPECT_THAT(store->tournaments().AddActs(cup, 1, "late", nullptr), lost);
  EXPECT_THAT(shards.Release(*lease), lost);
  EXPECT_TRUE(lease->lost());
  EXPECT_THAT(Recover(*next), ElementsAre(Live{Id(1), "a"}));
  EXPECT_THAT(next->tournaments().Acts(cup, 1, 9).value(), IsEmpty());
}

TEST_F(Leases, ACommitThatIsRepeatedIsAppliedOnce) {
  const Writes writes{.sequence = 1, .journal = first.journal, .ended = {Ended(Id(2), "log")}};
  ASSERT_THAT(Commit(*store, writes), IsOk());
  // The same lease, as it would be had it not heard the reply.
  const auto unaware = std::make_shared<Lease>(lease->shard(), lease->epoch());
  const std::unique_ptr<Store> again = StoreOn(database, unaware);
  EXPECT_THAT(Commit(*again, writes), IsOk());
  EXPECT_THAT(Commit(*again, {.sequence = 2, .journal = Journal({{Id(1), 1, "b"}})}), IsOk());
  EXPECT_THAT(Recover(*again), ElementsAre(Live{Id(1), "ab"}));
}

TEST_F(Leases, AReleasedShardIsAnOrphanOnlyIfSomethingIsLive) {
  ASSERT_THAT(Commit(*store, first), IsOk());
  ASSERT_THAT(shards.Release(*lease), IsOk());
  EXPECT_TRUE(shards.Survey().value().shards.at(0).orphaned);
  const std::shared_ptr<Lease> next = shards.Claim("second", false).value();
  ASSERT_THAT(Commit(*StoreOn(database, next), {.ended = {Ended(Id(1), "a")}}), IsOk());
  ASSERT_THAT(shards.Release(*next), IsOk());
  EXPECT_THAT(shards.Survey().value().shards, IsEmpty());
}

TEST_F(Leases, ACommitThatLandsDuringTheReleaseIsKept) {
  Connection late = Outsider();
  late.RunScript("SET search_path = odeon; BEGIN");
  lease->Hold(late);
  late.Run("INSERT INTO journal VALUES (0, 1, $1)", first.journal);
  auto release = std::async(std::launch::async, [&] { return shards.Release(*lease); });
  EXPECT_TRUE(Eventually([&] { return WaitingForLocks() == 1; }));
  late.RunScript("COMMIT");
  ASSERT_THAT(release.get(), IsOk());
  EXPECT_THAT(Recover(*StoreOn(database)), ElementsAre(Live{Id(1), "a"}));
}

TEST_F(Leases, ACommitThatGivesUpOnALockLeavesNoSessionWaiting) {
  Connection holder = Outsider();
  holder.RunScript("SET search_path = odeon; BEGIN");
  lease->Hold(holder);
  const auto hasty = std::make_shared<Database>(
      Database::Options{.url = url(), .patience = std::chrono::milliseconds(200)});
  EXPECT_EQ(Commit(*StoreOn(hasty, lease), first).code(), StatusCode::kUnavailable);
  EXPECT_TRUE(Eventually([&] { return WaitingForLocks() == 0; }));
}

TEST_F(Leases, OfSeveralHostsOneThatCannotBeWrittenIsPassedOver) {
  const Place standby;
  Connection(standby.url(), std::chrono::minutes(1))
      .RunScript("ALTER DATABASE postgres SET default_transaction_read_only = on");
  const std::string both =
      standby.url().substr(0, standby.url().rfind('/')) + "," + url().substr(url().find('@') + 1);
  const auto opened = Database::Open({.url = both});
  ASSERT_THAT(opened.status(), IsOk());
  EXPECT_EQ((*opened)->secret(), database->secret());
}

TEST_F(Leases, ADealIsLiveUntilItsShardSaysOtherwise) {
  lease->CountDeal(7, 1);
  lease->CountDeal(8, 1);
  lease->ReplaceDeals();
  ASSERT_THAT(Commit(*store, first), IsOk());
  const std::shared_ptr<Lease> next = TakeOver();
  next->CountDeal(8, 1);
  ASSERT_THAT(Commit(*StoreOn(database, next), {}), IsOk());
  EXPECT_TRUE(shards.IsDealLive(7).value());
  next->ReplaceDeals();
  ASSERT_THAT(Commit(*StoreOn(database, next), {}), IsOk());
  EXPECT_FALSE(shards.IsDealLive(7).value());
  EXPECT_TRUE(shards.IsDealLive(8).value());
  Writes end{.ended = {Ended(Id(1), "a")}};
  end.ended[0].record.deal = 8;
  ASSERT_THAT(Commit(*StoreOn(database, next), end), IsOk());
  EXPECT_FALSE(shards.IsDealLive(8).value());
}

TEST_F(Leases, ANewerFormatIsRefused) {
  Run("UPDATE store SET version = 99");
  EXPECT_THAT(Open().status(), FailsWith(StatusCode::kFailedPrecondition, "use a newer Odeon"));
}

}  // namespace
}  // namespace odeon::postgres
