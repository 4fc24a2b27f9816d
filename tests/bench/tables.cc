// Plays Connect Four at random, at so many tables at once. A table has one match after another, on
// one stream for both seats or on a stream for each. None begins after SECONDS, and a seat thinks
// for THINK_MS. It fails unless every match finishes and is recorded with all its moves.
//
// Prints the matches, the moves a second, and the microseconds from sending an answer to the next
// seat's prompt.

#include <fmt/core.h>
#include <grpcpp/alarm.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstdlib>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <optional>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "calls.h"
#include "odeon/v1/game_runner.grpc.pb.h"
#include "odeon/v1/replays.grpc.pb.h"
#include "program.h"

namespace odeon::bench {
namespace {

constexpr int kSeats = 2;
constexpr size_t kResultsInBatch = 1000;

// Nothing can be thrown through gRPC's threads, or past the streams that they still serve.
[[noreturn]] void Abandon(const std::string& why) {
  fmt::print(stderr, "{}\n", why);
  std::_Exit(1);
}

// A Play stream. Any thread may send on it, and `hear` gets its notices on gRPC's threads.
class Stream final : public grpc::ClientBidiReactor<v1::PlayRequest, v1::PlayResponse> {
 public:
  using Listener = std::function<void(Stream&, const v1::Notice&)>;

  Stream(v1::GameRunner::Stub& runner, Listener hear) : hear_(std::move(hear)) {
    runner.async()->Play(&context_, this);
    AddHold();
    StartRead(&read_);
    StartCall();
  }

  // Sends the command that `fill` makes, at once unless a write is under way.
  template <class Fill>
  void Send(Fill fill) {
    std::unique_lock lock(mutex_);
    fill(*queued_.add_commands());
    if (!writing_) WriteQueued(lock);
  }

  void Close() {
    closing_ = true;
    context_.TryCancel();
    done_.get_future().wait();
  }

  void OnWriteDone(bool ok) override {
    std::unique_lock lock(mutex_);
    writing_ = false;
    if (ok && queued_.commands_size() > 0) WriteQueued(lock);
  }

  void OnReadDone(bool ok) override {
    if (!ok) return RemoveHold();
    for (const v1::Notice& notice : read_.notices()) hear_(*this, notice);
    StartRead(&read_);
  }

  void OnDone(const grpc::Status& status) override {
    if (!closing_) Abandon("a stream ended: " + status.error_message());
    done_.set_value();
  }

 private:
  void WriteQueued(std::unique_lock<std::mutex>& lock) {
    writing_ = true;
    written_.Swap(&queued_);
    queued_.Clear();
    lock.unlock();
    StartWrite(&written_);
  }

  Listener hear_;
  grpc::ClientContext context_;
  v1::PlayResponse read_;
  std::mutex mutex_;
  v1::PlayRequest queued_;
  v1::PlayRequest written_;
  bool writing_ = false;
  std::atomic<bool> closing_ = false;
  std::promise<void> done_;
};

class Table;

// The tables that have no match.
class Lobby {
 public:
  void Add(Table& table) {
    const std::scoped_lock lock(mutex_);
    free_.push_back(&table);
    changed_.notify_one();
  }

  // Waits until there is one.
  std::vector<Table*> TakeAll() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return !free_.empty(); });
    return std::exchange(free_, {});
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Table*> free_;
};

class Table {
 public:
  Table(v1::GameRunner::Stub& runner, Lobby& lobby, int streams, std::chrono::milliseconds think,
        int seed)
      : lobby_(lobby), think_(think), random_(seed) {
    for (int i = 0; i < streams; ++i)
      streams_.emplace_back(runner, std::bind_front(&Table::Hear, this));
    lobby_.Add(*this);
  }

  void Begin(const v1::CreatedMatch& match) {
    for (int seat = 0; seat < kSeats; ++seat) {
      streams_[seat % streams_.size()].Send([&](v1::Command& command) {
        command.mutable_take()->set_seat_token(match.seat_tokens(seat));
        command.mutable_take()->set_encoding(v1::ENCODING_COMPACT);
        // As the C++ and Python clients ask.
        command.mutable_take()->set_brief(true);
      });
    }
  }

  void Close() {
    for (Stream& stream : streams_) stream.Close();
  }

  uint64_t moves() const { return moves_; }
  const std::vector<double>& trips_us() const { return trips_us_; }

 private:
  void Hear(Stream& stream, const v1::Notice& notice) {
    const std::scoped_lock lock(mutex_);
    if (notice.has_prompt()) Think(stream, notice);
    if (notice.has_receipt() && notice.receipt().verdict() != v1::VERDICT_ACCEPTED) {
      Abandon(notice.receipt().message());
    }
    if (notice.has_ended() && ++ended_ == kSeats) {
      ended_ = 0;
      sent_.reset();
      lobby_.Add(*this);
    }
  }

  void Think(Stream& stream, const v1::Notice& notice) {
    if (sent_) trips_us_.push_back(Micros(Time::now() - *sent_));
    const auto& legal = notice.prompt().indexes();
    const auto answer = [this, &stream, handle = notice.handle(),
                         decision = notice.prompt().decision(),
                         move = legal[static_cast<int>(random_() % legal.size())]] {
      ++moves_;
      sent_ = Time::now();
      stream.Send([&](v1::Command& command) {
        command.set_handle(handle);
        command.mutable_act()->set_decision(decision);
        command.mutable_act()->set_index(move);
      });
    };
    if (think_.count() == 0) return answer();
    alarm_.emplace().Set(std::chrono::system_clock::now() + think_, [this, answer](bool /*due*/) {
      const std::scoped_lock lock(mutex_);
      answer();
    });
  }

  Lobby& lobby_;
  std::chrono::milliseconds think_;
  std::mutex mutex_;
  std::minstd_rand random_;
  std::optional<grpc::Alarm> alarm_;
  std::optional<Time::time_point> sent_;
  int ended_ = 0;
  uint64_t moves_ = 0;
  std::vector<double> trips_us_;
  std::deque<Stream> streams_;
};

// Gives all free tables their next matches in one call, until the deadline. Returns the matches'
// ids once all have ended.
std::vector<std::string> Host(v1::GameRunner::Stub& runner, Lobby& lobby, size_t tables,
                              Time::time_point deadline) {
  std::vector<std::string> ids;
  v1::CreateMatchesRequest request;
  request.set_game("connect_four");
  while (tables > 0) {
    const std::vector<Table*> free = lobby.TakeAll();
    if (Time::now() >= deadline) {
      tables -= free.size();
      continue;
    }
    request.set_count(free.size());
    const auto created = Call(runner, &v1::GameRunner::Stub::CreateMatches, request);
    for (int i = 0; i < created.matches_size(); ++i) {
      free.at(i)->Begin(created.matches(i));
      ids.push_back(created.matches(i).id());
    }
  }
  return ids;
}

uint64_t RecordedSteps(const Channel& channel, const std::vector<std::string>& ids) {
  v1::Replays::Stub replays(channel);
  uint64_t steps = 0;
  for (size_t first = 0; first < ids.size(); first += kResultsInBatch) {
    v1::BatchGetResultsRequest request;
    for (size_t i = first; i < std::min(first + kResultsInBatch, ids.size()); ++i) {
      request.add_match_ids(ids[i]);
    }
    const auto response = Call(replays, &v1::Replays::Stub::BatchGetResults, request);
    for (const v1::Result& result : response.results()) {
      Require(result.end() == v1::END_FINISHED, "a match did not finish: " + result.reason());
      steps += result.steps();
    }
  }
  return steps;
}

void Run(const Words& words) {
  const Channel channel = OpenChannel(words.Text(0));
  const int count = words.Number(1);
  const int streams = words.Number(2);
  const std::chrono::seconds length(words.Number(3));
  const std::chrono::milliseconds think(words.Number(4));
  if (streams < 1 || streams > kSeats) throw WrongUsage();

  v1::GameRunner::Stub runner(channel);
  const Time::time_point start = Time::now();
  Lobby lobby;
  std::deque<Table> tables;
  for (int i = 1; i <= count; ++i) tables.emplace_back(runner, lobby, streams, think, i);
  std::vector<std::string> ids;
  try {
    ids = Host(runner, lobby, tables.size(), start + length);
  } catch (const std::exception& error) {
    Abandon(error.what());
  }
  const double seconds = Seconds(Time::now() - start);

  uint64_t moves = 0;
  std::vector<double> trips_us;
  for (Table& table : tables) {
    table.Close();
    moves += table.moves();
    trips_us.insert(trips_us.end(), table.trips_us().begin(), table.trips_us().end());
  }
  const uint64_t recorded = RecordedSteps(channel, ids);
  Require(recorded == moves, fmt::format("{} of {} moves were recorded", recorded, moves));
  fmt::print(R"({{"matches": {}, "rate": {}, "median_us": {}, "p99_us": {}}})"
             "\n",
             ids.size(), static_cast<double>(moves) / seconds, Percentile(trips_us, 50),
             Percentile(trips_us, 99));
}

}  // namespace
}  // namespace odeon::bench

int main(int argc, char** argv) {
  return odeon::bench::Main(argc, argv, "ADDRESS TABLES STREAMS_EACH SECONDS THINK_MS",
                            odeon::bench::Run);
}
