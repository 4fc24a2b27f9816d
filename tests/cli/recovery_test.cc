// The real program is killed, stopped, frozen and starved of disk while matches are under way.

#include <sys/resource.h>

#include <csignal>

#include "cli/program_fixture.h"
#include "eventually.h"
#include "odeon/engine/chance.h"
#include "services/harness/client.h"
#include "services/harness/metrics_page.h"

namespace odeon {
namespace {

using harness::Client;
using testing::HasSubstr;
using testing::SizeIs;

// Plays every seat of some matches through any number of servers, and remembers what it was told.
class Crowd {
 public:
  explicit Crowd(std::vector<v1::CreatedMatch> matches) : matches_(std::move(matches)) {}

  // Calls `interrupt` after that many notices, and reads on until the stream or all matches end.
  void Play(const Client& client, int notices, const std::function<void()>& interrupt) {
    const auto call = client.Open("/odeon.v1.GameRunner/Play");
    v1::PlayRequest up;
    for (size_t tag = 0; tag < 2 * matches_.size(); ++tag) {
      v1::Take& take = *up.add_commands()->mutable_take();
      take.set_seat_token(matches_[tag / 2].seat_tokens(static_cast<int>(tag % 2)));
      take.set_tag(tag);
    }
    by_handle_.clear();
    while (ends.size() < matches_.size()) {
      if (!up.commands().empty()) call->Write(std::exchange(up, {}).SerializeAsString());
      const std::optional<std::string> bytes = call->Read();
      if (!bytes) return;
      v1::PlayResponse down;
      ASSERT_TRUE(down.ParseFromString(*bytes));
      for (const v1::Notice& notice : down.notices()) {
        Hear(notice, up);
        if (--notices == 0) interrupt();
        // Small frames keep the server busy at every moment.
        if (up.commands_size() == 32) call->Write(std::exchange(up, {}).SerializeAsString());
      }
    }
  }

  std::map<std::string, std::string> ends;
  // By match, seat and decision.
  std::map<std::tuple<std::string, uint32_t, uint32_t>, std::string> acknowledged;

 private:
  struct Seat {
    std::string match;
    uint32_t number = 0;
    std::string move;
  };

  void Hear(const v1::Notice& notice, v1::PlayRequest& up) {
    Seat& seat = by_handle_[notice.handle()];
    if (notice.has_seated()) seat = {notice.seated().match_id(), notice.seated().seat()};
    if (notice.has_receipt()) {
      EXPECT_EQ(notice.receipt().verdict(), v1::VERDICT_ACCEPTED);
      acknowledged[{seat.match, seat.number, notice.receipt().decision()}] = seat.move;
    }
    if (notice.has_ended()) {
      const std::string text = harness::TextOf(notice.ended());
      EXPECT_EQ(ends.try_emplace(seat.match, text).first->second, text);
    }
    if (!notice.has_prompt()) return;
    const v1::Prompt& prompt = notice.prompt();
    EXPECT_FALSE(acknowledged.contains({seat.match, seat.number, prompt.decision()}));
    seat.move = prompt.moves(static_cast<int>(dice_.Below(prompt.moves_size())));
    v1::Command& command = *up.add_commands();
    command.set_handle(notice.handle());
    command.mutable_act()->set_decision(prompt.decision());
    command.mutable_act()->set_move(seat.move);
  }

  std::vector<v1::CreatedMatch> matches_;
  std::map<uint32_t, Seat> by_handle_;
  FastChance dice_{1};
};

class Recovery : public ProgramTest {
 protected:
  static void Stop(const RunningServer& server, int signal) {
    server.process->Signal(signal);
    EXPECT_EQ(server.process->Finish().status, signal == SIGKILL ? -1 : 0);
  }

  static double Metric(const RunningServer& server, const std::string& name) {
    return harness::Scrape(server.http)[name];
  }
};

class Signals : public Recovery, public testing::WithParamInterface<int> {};

TEST_P(Signals, TwentyOfThemLoseNoAcknowledgedMoveAndEndNoMatchTwice) {
  RunningServer server = Serve();
  const auto matches = Client(server.grpc)
                           .Create(
                               "game: 'goofspiel' count: 256 settings {key: 'cards' value: '40'} "
                               "clock {bank {seconds: 600}}");
  Crowd crowd(matches);
  FastChance dice(GetParam());
  for (int stop = 0; stop < 20; ++stop) {
    ASSERT_EQ(Metric(server, "odeon_live_matches"), 256) << stop;
    crowd.Play(Client(server.grpc), 200 + static_cast<int>(dice.Below(2000)),
               [&] { server.process->Signal(GetParam()); });
    EXPECT_EQ(server.process->Finish().status, GetParam() == SIGKILL ? -1 : 0);
    server = Serve();
  }
  const Client client(server.grpc);
  crowd.Play(client, 0, nullptr);
  EXPECT_THAT(Records({"replay", "list"}), SizeIs(256));
  EXPECT_EQ(OnlyRecord({"replay", "verify", "--all"})["verified"], 256);
  EXPECT_GT(crowd.acknowledged.size(), 10'000);
  for (const auto& [decision, move] : crowd.acknowledged) {
    const auto& [id, seat, step] = decision;
    const auto replay =
        client.ReplayOf(id, "seat: " + std::to_string(seat) + " step: " + std::to_string(step));
    ASSERT_EQ(replay.moves(0).move(), move) << id << " " << step;
  }
}

TEST_P(Signals, DoNotEndARunningMatchCommandThoughThePortChanges) {
  const Words words = {"match", "connect_four", "random", "random", "--count", "20000", "--seed",
                       "1",     "--clock",      "600",    "--json"};
  RunningServer server = Serve();
  const auto run = Start(words);
  for (int stop = 0; stop < 3; ++stop) {
    run->AwaitOutput("\n");
    Stop(server, GetParam());
    run->AwaitError("Trying again");
    server = Serve();
    run->AwaitError("The server is back");
  }
  const Outcome outcome = run->Finish();
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(OnlyRecord({"replay", "verify", "--all"})["verified"], 20'000);
  const auto digests = [](const std::string& lines) {
    std::string all;
    for (const Record& match : ParseLines(lines)) all += match["digest"].get<std::string>();
    return all;
  };
  EXPECT_TRUE(digests(outcome.out) == digests(Run(words).out));
}

TEST_P(Signals, DoNotEndARunningBot) {
  RunningServer server = Serve();
  const std::string token = OnlyRecord({"player", "add", "ann"})["token"];
  const auto bot = Start({"bot", "first", "--token", token, "--server", server.grpc});
  const Record match = OnlyRecord({"live", "create", "tic_tac_toe", "ann", "-", "--clock", "600"});
  harness::Seat(Client(server.grpc).Play(), match["seat_tokens"][1]).NextPrompt();
  Stop(server, GetParam());
  // A command that serves the folder meanwhile neither waits for the bot nor keeps the server out.
  EXPECT_THAT(Records({"live", "list"}), SizeIs(1));
  server = Serve({"--listen", server.grpc});
  EXPECT_EQ(OnlyRecord({"bot", "first", "--token", match["seat_tokens"][1]})["end"], "finished");
  bot->AwaitOutput(match["id"].get<std::string>());
}

INSTANTIATE_TEST_SUITE_P(Recovery, Signals, testing::Values(SIGKILL, SIGTERM));

TEST_F(Recovery, AStopEndsThoughAClientReadsNothing) {
  const RunningServer server = Serve();
  const Client client(server.grpc);
  harness::Table table = client.Sit("game: 'tic_tac_toe'");
  table.seats[0].Annotate("long", std::string(16'000, 'x'));
  v1::PlayRequest frame;
  for (int count = 0; count < 1000; ++count)
    frame.add_commands()->mutable_take()->set_seat_token(table.tokens[0]);
  const auto deaf = client.Play();
  table.seats[0].News();
  deaf->Send(frame);
  table.seats[0].Rest();
  Stop(server, SIGTERM);
}

TEST_F(Recovery, AFrozenServerChargesNoSeat) {
  const RunningServer server = Serve();
  const Client client(server.grpc);
  harness::Table table = client.Sit("game: 'tic_tac_toe' clock {move_time {seconds: 2}}");
  table.seats[0].NextPrompt();
  server.process->Signal(SIGSTOP);
  table.seats[0].Send("act {decision: 1 move: '5'}");
  std::this_thread::sleep_for(std::chrono::seconds(3));
  server.process->Signal(SIGCONT);
  EXPECT_EQ(table.seats[0].NextReceipt().verdict(), v1::VERDICT_ACCEPTED);
  table.seats[1].Play("1");
}

TEST_F(Recovery, ADiskThatTakesNoMorePausesARunUntilItClears) {
  const RunningServer server = Serve();
  const auto run = Start({"match", "connect_four", "random", "random", "--count", "20000",
                          "--clock", "600", "--json"});
  run->AwaitOutput("\n");
  // Standard error is a pipe, which the limit does not touch.
  rlimit limit{.rlim_cur = 1, .rlim_max = RLIM_INFINITY};
  ASSERT_EQ(prlimit(server.process->id(), RLIMIT_FSIZE, &limit, nullptr), 0);
  EXPECT_THAT(server.process->AwaitError("\n"), HasSubstr("matches wait for the store"));
  EXPECT_TRUE(Eventually([&] { return !Client(server.grpc).IsServing(); }));
  EXPECT_EQ(Metric(server, "odeon_serving"), 0);

  limit.rlim_cur = RLIM_INFINITY;
  ASSERT_EQ(prlimit(server.process->id(), RLIMIT_FSIZE, &limit, nullptr), 0);
  EXPECT_EQ(run->Finish().status, 0);
  EXPECT_EQ(Metric(server, "odeon_serving"), 1);
  EXPECT_EQ(OnlyRecord({"replay", "verify", "--all"})["verified"], 20'000);
}

}  // namespace
}  // namespace odeon
