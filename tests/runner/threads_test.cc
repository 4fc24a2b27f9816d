// The runner on its real threads and on SQLite, without gRPC, which ThreadSanitizer cannot follow.

#include <gmock/gmock.h>

#include <future>
#include <latch>

#include "odeon/services/players/players.h"
#include "odeon/services/replays/replays.h"
#include "odeon/services/replays/sweeper.h"
#include "odeon/services/runner/game_library.h"
#include "odeon/services/runner/runner.h"
#include "odeon/services/worlds/library.h"
#include "odeon/storage/sqlite/sqlite_store.h"
#include "runner/owned_frame.h"
#include "runner/simulation/simulated_server.h"
#include "services/harness/messages.h"
#include "temporary_folder.h"

namespace odeon::hosting {
namespace {

using testing::ElementsAre;

class Line final : public Peer {
 public:
  void Send(std::string notices) override { frames.Put(std::move(notices)); }
  void Close(absl::Status /*status*/) override { frames.Close(); }
  bool closed() const override { return false; }
  const Caller& caller() const override { return caller_; }

  Mailbox<std::string> frames;

 private:
  Caller caller_;
};

class Threads : public testing::Test {
 protected:
  ~Threads() override {
    runner->Stop();
    pool.Stop();
  }

  v1::CreateMatchesResponse Create(const std::string& text, const std::string& account) {
    const auto request = harness::Parse<v1::CreateMatchesRequest>(text);
    v1::CreateMatchesResponse response;
    std::promise<absl::Status> done;
    runner->Create({.account = account}, request, response,
                   Reply([&](const absl::Status& status) { done.set_value(status); }));
    EXPECT_EQ(done.get_future().get(), absl::OkStatus());
    return response;
  }

  void Send(const std::shared_ptr<Line>& line, v1::PlayRequest request) {
    const auto frame = std::make_shared<OwnedFrame>();
    frame->request = std::move(request);
    frame->peer = line;
    frame->commands = {frame->request.commands().data(),
                       static_cast<size_t>(frame->request.commands_size())};
    frame->arrival = runner->Now();
    runner->Play(frame);
  }

  // Returns the number of seats that were told of their match's end.
  int PlayOut(const v1::CreateMatchesResponse& created) {
    const auto line = std::make_shared<Line>();
    v1::PlayRequest frame;
    for (const v1::CreatedMatch& match : created.matches()) {
      runner->Watch(MatchId::FromText(match.id()).value(), Viewer::kPublic, false,
                    std::make_shared<Line>());
      for (const std::string& token : match.seat_tokens())
        frame.add_commands()->mutable_take()->set_seat_token(token);
    }
    int ended = 0;
    for (const int seats = frame.commands_size(); ended < seats;) {
      Send(line, std::exchange(frame, {}));
      v1::PlayResponse response;
      response.ParseFromString(line->frames.Take().value());
      for (const v1::Notice& notice : response.notices()) {
        ended += notice.has_ended() ? 1 : 0;
        if (!notice.has_prompt()) continue;
        v1::Command& command = *frame.add_commands();
        command.set_handle(notice.handle());
        command.mutable_act()->set_decision(notice.prompt().decision());
        command.mutable_act()->set_move(notice.prompt().moves(0));
      }
    }
    runner->Leave(line);
    return ended;
  }

  TemporaryFolder folder;
  std::unique_ptr<Store> store =
      OpenSqliteStore(folder.path() / "odeon.db", Sync::kProcess).value();
  Limits limits{.reserve_bytes = 0};
  Metrics metrics;
  Budget budget{limits};
  LiveDeals deals;
  TaskPool pool{2};
  std::unique_ptr<Runner> runner =
      Runner::Start({*store, simulation::Games(), metrics, pool, budget, deals, limits, 3}).value();
};

TEST_F(Threads, ClientsPlayWhileOthersReadAndPlayersChange) {
  WorldCache cache(limits, budget, nullptr);
  WorldLibrary worlds(*store, cache, limits);
  GameLibrary uploads(*store, simulation::Games().catalogue(), limits, budget);
  Replays replays(*store, simulation::Games(), uploads, worlds, deals);
  Players players(*store, limits);
  const Sweeper sweeper(*store, {.max_age_millis = 3'600'000});
  {
    const std::jthread admin([&](const std::stop_token& stop) {
      for (int round = 0; round == 0 || !stop.stop_requested(); ++round) {
        v1::AddPlayerRequest request;
        request.set_name(std::to_string(round));
        v1::AddPlayerResponse response;
        EXPECT_EQ(players.Create(request, response), absl::OkStatus());
        EXPECT_EQ(players.HolderOf(response.token()).value().name, request.name());
        v1::ListReplaysResponse page;
        EXPECT_EQ(replays.List({}, {}, page), absl::OkStatus());
        metrics.Text();
      }
    });
    std::vector<std::jthread> clients;
    for (const std::string game : {"caves", "kuhn_poker", "coffee_shop", "tic_tac_toe"}) {
      clients.emplace_back([this, game] {
        for (int round = 0; round < 5; ++round) {
          EXPECT_EQ(
              PlayOut(Create("count: 10 seed: 1 clock {bank {seconds: 600}} game: '" + game + "'",
                             game)),
              20);
        }
      });
    }
  }
  v1::VerifyReplaysRequest request;
  const std::vector<MatchRecord> records = store->List({}, 1000).value();
  for (const MatchRecord& record : records) request.add_match_ids(record.id.text());
  v1::VerifyReplaysResponse response;
  ASSERT_EQ(replays.Verify({}, request, response), absl::OkStatus());
  EXPECT_THAT(response, harness::Is("verified: 200"));
}

TEST(TaskPool, AnAccountTakesOneThreadAndTurnsWithOthers) {
  std::latch go(1);
  std::latch other_ran(1);
  std::latch all_ran(3);
  std::vector<int> order;
  TaskPool pool(2);
  for (int task = 0; task < 3; ++task) {
    pool.Post(
        [&, task] {
          go.wait();
          order.push_back(task);
          all_ran.count_down();
        },
        "greedy");
  }
  pool.Post([&] { other_ran.count_down(); }, "modest");
  other_ran.wait();
  go.count_down();
  all_ran.wait();
  EXPECT_THAT(order, ElementsAre(0, 1, 2));
}

}  // namespace
}  // namespace odeon::hosting
