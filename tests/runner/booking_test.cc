// What the runner offers those who arrange matches, on its real threads and on SQLite.

#include <gmock/gmock.h>

#include <array>
#include <future>

#include "odeon/services/replays/playback.h"
#include "odeon/services/runner/match_record.h"
#include "odeon/services/runner/runner.h"
#include "odeon/storage/sqlite/sqlite_store.h"
#include "runner/owned_frame.h"
#include "runner/simulation/simulated_server.h"
#include "services/harness/messages.h"
#include "temporary_folder.h"

namespace odeon::hosting {
namespace {

using enum absl::StatusCode;
using harness::Fails;
using harness::Is;
using harness::Parse;
using testing::ElementsAre;
using testing::IsEmpty;

constexpr const char* kWaiting = "game: 'kuhn_poker' seats {player: 'ann'} seats {player: 'bo'}";

class PlayersLine final : public Peer {
 public:
  explicit PlayersLine(const std::string& player) : caller_{Caller::Role::kPlayer, player} {}

  void Send(std::string /*notices*/) override {}
  void Close(absl::Status /*status*/) override {}
  bool closed() const override { return false; }
  const Caller& caller() const override { return caller_; }

 private:
  Caller caller_;
};

class Bookings : public testing::Test {
 protected:
  Bookings() { Restart(); }
  ~Bookings() override {
    runner->Stop();
    pool.Stop();
  }

  void Restart() {
    runner.reset();
    const Tidings tidings{[this](int64_t tournament, log::v1::GameResult result) {
                            EXPECT_EQ(tournament, kTournament);
                            EXPECT_EQ(FindEnded(*store, IdOf(result)).status(), absl::OkStatus());
                            results.Put(std::move(result));
                          },
                          [this](const std::string& player, bool present) {
                            presence.Put((present ? "+" : "-") + player);
                          }};
    runner = Runner::Start({*store, simulation::Games(), metrics, pool, budget, deals, limits, 3,
                            nullptr, tidings})
                 .value();
  }

  static MatchId IdOf(const log::v1::GameResult& result) {
    MatchId id;
    std::ranges::copy(result.match_id(), id.bytes.begin());
    return id;
  }

  // Game `game` has a seed of that byte.
  static Booking BookingOf(const std::string& request, uint8_t game) {
    Booking booking{Parse<v1::CreateMatchesRequest>(request),
                    Parse<log::v1::Engagement>("tournament: 'cup' round: 2 edition: 3 attempt: 4")};
    booking.engagement.set_tournament_id(kTournament);
    booking.engagement.set_game(game);
    booking.seed.fill(game);
    return booking;
  }

  std::vector<absl::StatusOr<MatchId>> Book(std::vector<Booking> bookings) {
    const auto done = std::make_shared<std::promise<std::vector<absl::StatusOr<MatchId>>>>();
    runner->Book(std::move(bookings), [done](auto ids) { done->set_value(std::move(ids)); });
    return done->get_future().get();
  }

  std::map<MatchId, uint32_t> EngagedGames() {
    const auto done = std::make_shared<std::promise<Engagements>>();
    runner->Engaged([done](Engagements live) { done->set_value(std::move(live)); });
    std::map<MatchId, uint32_t> games;
    for (const auto& [id, engagement] : done->get_future().get()) games[id] = engagement.game();
    return games;
  }

  std::shared_ptr<Peer> Connect(const std::string& player) {
    const auto frame = std::make_shared<OwnedFrame>();
    frame->request.add_commands()->mutable_take()->set_player_seats(true);
    frame->peer = std::make_shared<PlayersLine>(player);
    frame->commands = {frame->request.commands().data(), 1};
    frame->arrival = runner->Now();
    runner->Play(frame);
    return frame->peer;
  }

  static constexpr int64_t kTournament = 1;

  TemporaryFolder folder;
  std::unique_ptr<Store> store =
      OpenSqliteStore(folder.path() / "odeon.db", Sync::kProcess).value();
  Limits limits{.reserve_bytes = 0};
  Metrics metrics;
  Budget budget{limits};
  LiveDeals deals;
  TaskPool pool{1};
  Mailbox<log::v1::GameResult> results;
  Mailbox<std::string> presence;
  std::unique_ptr<Runner> runner;
};

TEST_F(Bookings, AMatchIsKeptBilledAndPlayedWithItsSeedAndItsResultIsTold) {
  const MatchId id =
      Book({BookingOf("game: 'tic_tac_toe' seats {bot: 'first'} seats {bot: 'first'}", 7)})
          .at(0)
          .value();
  log::v1::GameResult result = results.Take().value();
  EXPECT_EQ(IdOf(result), id);
  result.clear_match_id();
  EXPECT_THAT(result, Is("game: 7 edition: 3 attempt: 4 returns: [1, -1]"));

  v1::Match match;
  ASSERT_EQ(Read(FindEnded(*store, id).value(), match), absl::OkStatus());
  EXPECT_TRUE(match.keep());
  EXPECT_THAT(match.tournament(), Is("name: 'cup' round: 2 number: 7"));
  Replayer replayer(simulation::Games());
  ASSERT_EQ(replayer.ReadAll(LogOf(*store, id)), absl::OkStatus());
  EXPECT_EQ(Compare(replayer, match), absl::OkStatus());
  EXPECT_EQ(replayer.start().seed(), std::string(16, 7));

  auto fork = Parse<v1::CreateMatchesRequest>("fork {step: 1 match_id: '" + id.text() + "'}");
  v1::CreateMatchesResponse response;
  std::promise<absl::Status> done;
  runner->Create({}, fork, response, Reply([&](const absl::Status& end) { done.set_value(end); }));
  ASSERT_EQ(done.get_future().get(), absl::OkStatus());
  EXPECT_THAT(EngagedGames(), IsEmpty());
  EXPECT_THAT(Book({{fork}}).at(0).status(), Fails(kInvalidArgument, "a fork"));
}

TEST_F(Bookings, EachFailsByItself) {
  limits.live_matches = 2;
  const auto ids = Book({BookingOf(kWaiting, 0), BookingOf("game: 'chess' opening: 'e2e5'", 1),
                         BookingOf(kWaiting, 2), BookingOf(kWaiting, 3)});
  EXPECT_THAT(ids.at(1).status(), Fails(kInvalidArgument, "move 1 of the opening"));
  EXPECT_THAT(ids.at(3).status(), Fails(kResourceExhausted, "2 live matches"));
  EXPECT_EQ(EngagedGames(),
            (std::map<MatchId, uint32_t>{{ids[0].value(), 0}, {ids[2].value(), 2}}));
  EXPECT_THAT(Book({}), IsEmpty());

  limits.reserve_bytes = INT64_MAX;
  Restart();
  EXPECT_THAT(Book({BookingOf(kWaiting, 4)}).at(0).status(), Fails(kResourceExhausted, "reserve"));
  EXPECT_EQ(runner->Check(Parse<v1::CreateMatchesRequest>(kWaiting)), absl::OkStatus());
  EXPECT_THAT(runner->Check(Parse<v1::CreateMatchesRequest>("game: 'chess' opening: 'e2e5'")),
              Fails(kInvalidArgument, "move 1 of the opening"));
}

TEST_F(Bookings, OnlyADealThatIsSharedIsWithheld) {
  Booking shared = BookingOf(kWaiting, 1);
  shared.shares_deal = true;
  const Booking own = BookingOf(kWaiting, 2);
  Book({shared, own});
  EXPECT_TRUE(deals.Withholds(DealKey(shared.seed, "kuhn_poker", ""), {}));
  EXPECT_FALSE(deals.Withholds(DealKey(own.seed, "kuhn_poker", ""), {}));
}

TEST_F(Bookings, AfterARestartEachIsStillEngagedOrIsReportedAsAborted) {
  std::map<MatchId, uint32_t> games;
  for (uint8_t game = 0; game < 4; ++game) {
    games[Book({BookingOf(kWaiting, game)}).at(0).value()] = game;
  }
  runner->Stop();
  const auto [gapped, game] = *games.begin();
  Writes damage{.shard = 9, .sequence = 1};
  AppendToJournal(damage.journal, gapped, 9999, "later");
  ASSERT_EQ(store->Commit(std::array<const Writes*, 1>{&damage}), absl::OkStatus());
  Restart();

  games.erase(gapped);
  EXPECT_EQ(EngagedGames(), games);
  const log::v1::GameResult result = results.Take().value();
  EXPECT_EQ(IdOf(result), gapped);
  EXPECT_EQ(result.game(), game);
  EXPECT_TRUE(result.aborted());
}

TEST_F(Bookings, AResultNamesThoseWhoNeverCame) {
  const std::shared_ptr<Peer> ann = Connect("ann");
  Book({BookingOf(kWaiting + std::string("clock {join_time {nanos: 1000}}"), 0)});
  const log::v1::GameResult result = results.Take().value();
  EXPECT_THAT(result.forfeited_seats(), ElementsAre(1));
  EXPECT_THAT(result.absent_seats(), ElementsAre(1));
}

TEST_F(Bookings, APlayerIsPresentFromItsFirstStreamUntilItsLastHasGone) {
  const std::shared_ptr<Peer> first = Connect("ann");
  const std::shared_ptr<Peer> second = Connect("ann");
  runner->Leave(first);
  Connect("bo");
  runner->Leave(second);
  Connect("cy");
  for (const char* change : {"+ann", "+bo", "-ann", "+cy"}) EXPECT_EQ(presence.Take(), change);
}

}  // namespace
}  // namespace odeon::hosting
