#include "runner/simulation/simulated_server.h"

#include <stdexcept>
#include <utility>

#include "game_files.h"
#include "games/test_games.h"
#include "odeon/games/arcade/game_file.h"
#include "odeon/services/runner/recovery.h"
#include "runner/owned_frame.h"

namespace odeon::simulation {
namespace {

using hosting::Batch;
using hosting::OwnedFrame;
using hosting::Worker;

void Require(const absl::Status& status) {
  if (!status.ok()) throw std::runtime_error(status.ToString());
}

Catalogue WithPacedGame(Catalogue games) {
  games.Add(arcade::ReadGameFile(DotFile("paced", 300)).game.value());
  return games;
}

}  // namespace

hosting::GameCache& Games() {
  static hosting::GameCache games(WithPacedGame(TestGames()));
  return games;
}

void Inbox::Send(std::string notices) {
  if (!frames.emplace_back().ParseFromString(notices)) throw std::logic_error("a malformed frame");
}

SimulatedServer::SimulatedServer(Store& store, const Instant& now, const Options& options)
    : store_(store), now_(now), options_(options), mailboxes_(options.workers) {
  const hosting::Surroundings surroundings{
      .workers = options.workers,
      .limits = options_.limits,
      .metrics = metrics_,
      .store = store,
      .tokens = tokens_,
      .budget = budget_,
      .deals = deals_,
      .background = [this](hosting::Task task,
                           const std::string&) { background_.push_back(std::move(task)); },
      .post = [this](uint8_t shard, hosting::WorkerTask task) { Post(shard, std::move(task)); },
      .load =
          [this](hosting::WorldLoad load) {
            background_.emplace_back([run = std::move(load.run)]() mutable { run(nullptr); });
            return std::make_shared<const char>();
          },
      .think =
          [this](hosting::Thoughts thoughts, const hosting::ThoughtsDone& done) {
            background_.emplace_back([thoughts = std::move(thoughts), done] {
              const std::atomic<bool> stopping = false;
              for (const auto& thought : thoughts) thought->Think(stopping);
              done(thoughts);
            });
          },
      .catch_up = options.catches_up_at_once ? Micros::max() : Micros(0)};
  for (uint32_t index = 0; index < options.workers; ++index) {
    workers_.push_back(std::make_unique<Worker>(index, surroundings));
    workers_.back()->SetTime(time_.ExpectWithin(index + 1, Micros(0)));
  }
  Require(hosting::Recover(store, Games(), UnixMillis(), workers_));
}

int64_t SimulatedServer::UnixMillis() const { return now_.time_since_epoch().count() / 1000; }

void SimulatedServer::Post(uint32_t index, hosting::WorkerTask task) {
  mailboxes_[index % options_.workers].push_back(std::move(task));
}

void SimulatedServer::Create(const v1::CreateMatchesRequest& request,
                             std::function<void(const v1::CreateMatchesResponse&)> reply) {
  const auto fixture = hosting::FixtureOf(request, {}, Games(), options_.limits);
  Require(fixture.status());
  hosting::Order order = hosting::Order::Of(request, {}, *fixture);
  order.unix_ms = UnixMillis();
  order.noise = request.seed() << 32U;
  Post(Worker::IndexFor(order.request.value(), options_.workers),
       [this, order, reply = std::move(reply)](Worker& worker) {
         v1::CreateMatchesResponse response;
         order.WriteCreated(tokens_, worker.Create(order).value(), response);
         worker.Afterwards([reply, response] { reply(response); });
       });
}

void SimulatedServer::Receive(const std::shared_ptr<Inbox>& peer, v1::PlayRequest frame) {
  const auto owned = std::make_shared<OwnedFrame>();
  owned->request = std::move(frame);
  owned->peer = peer;
  owned->commands = {owned->request.commands().data(),
                     static_cast<size_t>(owned->request.commands_size())};
  owned->arrival = {now_, time_.Now()};
  for (uint32_t index = 0; index < options_.workers; ++index) {
    Post(index, [owned](Worker& worker) { worker.Play(owned); });
  }
}

void SimulatedServer::Leave(const std::shared_ptr<Inbox>& peer) {
  peer->Close(absl::CancelledError());
  for (uint32_t index = 0; index < options_.workers; ++index) {
    Post(index, [peer](Worker& worker) { worker.Leave(*peer); });
  }
}

void SimulatedServer::RunWorker(uint32_t index) {
  Worker& worker = *workers_[index];
  const Instant now = time_.ExpectWithin(index + 1, Micros(0));
  do {
    Batch batch = worker.Round(now, mailboxes_[index]);
    if (batch.empty()) continue;
    if (options_.tells_before_storing) {
      for (auto& each : std::exchange(batch.deliveries, {})) each.peer->Send(each.notices);
    }
    submitted_.push_back(std::move(batch));
  } while (!mailboxes_[index].empty());
  worker.NextExpiry() == Instant::max() ? time_.Excuse(index + 1)
                                        : time_.ExpectWithin(index + 1, hosting::MatchTime::kTick);
}

void SimulatedServer::RunBackground() {
  for (hosting::Task& task : std::exchange(background_, {})) task();
}

void SimulatedServer::BeginCommit() {
  if (!committing_.empty() || submitted_.empty()) return;
  committing_.swap(submitted_);
  time_.ExpectWithin(0, Micros(0));
}

bool SimulatedServer::FinishCommit() {
  std::vector<const Writes*> writes;
  for (const Batch& batch : committing_) {
    for (const Writes& each : batch.writes) writes.push_back(&each);
  }
  if (!writes.empty() && !store_.Commit(writes).ok()) return false;
  for (Batch& batch : std::exchange(committing_, {})) std::move(batch).Release({now_, time_.Now()});
  time_.Excuse(0);
  return true;
}

void SimulatedServer::RunAll() {
  for (uint32_t index = 0; index < options_.workers; ++index) RunWorker(index);
  BeginCommit();
  FinishCommit();
  RunBackground();
}

}  // namespace odeon::simulation
