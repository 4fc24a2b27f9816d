#include "odeon/services/runner/runner.h"

#include <bitset>
#include <cstring>
#include <deque>
#include <utility>

#include "odeon/services/runner/match_record.h"
#include "odeon/services/runner/recovery.h"

namespace odeon::hosting {
namespace {

Order OrderOf(const v1::CreateMatchesRequest& request, std::shared_ptr<const Fixture> fixture) {
  Order order{.fixture = std::move(fixture), .request = KeyOf(request), .unix_ms = UnixMillisNow()};
  std::memcpy(&order.noise, RandomSeed().data(), sizeof order.noise);
  order.seeds.reserve(CountOf(request));
  for (uint32_t i = 0; i < CountOf(request); ++i) {
    order.seeds.push_back(request.has_seed()
                              ? DeriveSeed(request.seed(), "deal", request.first_index() + i)
                              : RandomSeed());
  }
  return order;
}

void WriteCreated(const SeatTokens& tokens, const Order& order, const MatchId& first,
                  v1::CreateMatchesResponse& response) {
  for (uint32_t i = 0; i < order.seeds.size(); ++i) {
    const MatchId id = first.Plus(i);
    v1::CreatedMatch& match = *response.add_matches();
    match.set_id(id.text());
    for (int seat = 0; seat < order.fixture->seats(); ++seat) {
      match.add_seat_tokens(tokens.Issue({id, static_cast<uint32_t>(seat)}));
    }
  }
}

}  // namespace

Runner::Runner(const Parts& parts)
    : parts_(parts),
      tokens_(parts.store.secret()),
      committer_(parts.store, parts.metrics),
      mailboxes_(parts.workers) {
  const Surroundings surroundings{
      .workers = static_cast<uint32_t>(parts.workers),
      .limits = parts_.limits,
      .metrics = parts.metrics,
      .store = parts.store,
      .tokens = tokens_,
      .live_matches = live_matches_,
      .background = [this](Task task) { parts_.pool.Post(std::move(task)); },
      .post = [this](uint8_t shard, WorkerTask task) { Post(shard, std::move(task)); }};
  for (int index = 0; index < parts.workers; ++index) {
    workers_.push_back(std::make_unique<Worker>(index, surroundings));
  }
}

absl::StatusOr<std::unique_ptr<Runner>> Runner::Start(const Parts& parts) {
  std::unique_ptr<Runner> runner(new Runner(parts));
  absl::Status status = Recover(parts.store, parts.games, UnixMillisNow(), runner->workers_);
  if (!status.ok()) {
    parts.pool.Stop();
    return status;
  }
  for (size_t index = 0; index < runner->workers_.size(); ++index) {
    runner->threads_.emplace_back(&Runner::Work, runner.get(), index);
  }
  return runner;
}

void Runner::Work(size_t index) {
  Worker& worker = *workers_[index];
  std::deque<WorkerTask> tasks;
  do {
    for (WorkerTask& task : tasks) task(worker);
    tasks.clear();
    if (Batch batch = worker.Flush(); !batch.empty()) committer_.Submit(std::move(batch));
  } while (mailboxes_[index].TakeAll(tasks));
}

void Runner::Post(size_t index, WorkerTask task) {
  mailboxes_[index % mailboxes_.size()].Put(std::move(task));
}

void Runner::Stop() {
  for (Mailbox<WorkerTask>& mailbox : mailboxes_) mailbox.Close();
  committer_.StopRetrying();
  threads_.clear();
  committer_.Stop();
}

void Runner::Create(const v1::CreateMatchesRequest& request, v1::CreateMatchesResponse& response,
                    Reply reply) {
  parts_.pool.Post([this, &request, &response, reply = std::move(reply)]() mutable {
    Place(request, response, std::move(reply));
  });
}

void Runner::Place(const v1::CreateMatchesRequest& request, v1::CreateMatchesResponse& response,
                   Reply reply) {
  absl::StatusOr<std::shared_ptr<const Fixture>> fixture =
      FixtureOf(request, parts_.games, parts_.limits);
  if (!fixture.ok()) {
    reply(fixture.status());
    return;
  }
  Order order = OrderOf(request, *std::move(fixture));
  const uint32_t index =
      order.request ? Worker::IndexFor(*order.request, parts_.workers) : next_worker_++;
  Post(index, [this, &response, order = std::move(order),
               reply = std::move(reply)](Worker& worker) mutable {
    const absl::StatusOr<MatchId> first = worker.Create(order);
    if (first.ok()) WriteCreated(tokens_, order, *first, response);
    worker.Afterwards(
        [reply = std::move(reply), status = first.status()]() mutable { reply(status); });
  });
}

void Runner::Get(const MatchId& id, v1::Match& match, Reply reply) {
  Post(id.shard(), [this, id, &match, reply = std::move(reply)](Worker& worker) mutable {
    const bool live = worker.Describe(id, match);
    worker.Afterwards([this, id, &match, live, reply = std::move(reply)]() mutable {
      if (live) {
        reply(absl::OkStatus());
        return;
      }
      parts_.pool.Post([this, id, &match, reply = std::move(reply)]() mutable {
        reply(ReadEnded(parts_.store, id, match));
      });
    });
  });
}

void Runner::List(const MatchId& after, int limit, std::map<MatchId, v1::Match>& matches,
                  Reply reply) {
  ListFrom(0, after, limit, matches, std::move(reply));
}

void Runner::ListFrom(size_t index, const MatchId& after, int limit,
                      std::map<MatchId, v1::Match>& matches, Reply reply) {
  if (index == workers_.size()) {
    reply(absl::OkStatus());
    return;
  }
  Post(index, [=, this, &matches, reply = std::move(reply)](Worker& worker) mutable {
    worker.List(after, limit, matches);
    worker.Afterwards([=, this, &matches, reply = std::move(reply)]() mutable {
      ListFrom(index + 1, after, limit, matches, std::move(reply));
    });
  });
}

void Runner::Play(const std::shared_ptr<const Frame>& frame) {
  std::bitset<256> posted;
  for (const v1::Command* command : frame->commands) {
    const uint32_t index = Worker::IndexFor(*command, parts_.workers);
    if (posted[index]) continue;
    posted[index] = true;
    Post(index, [frame](Worker& worker) { worker.Play(frame); });
  }
}

void Runner::Leave(const std::shared_ptr<Peer>& peer) {
  for (size_t index = 0; index < workers_.size(); ++index) {
    Post(index, [peer](Worker& worker) { worker.Leave(*peer); });
  }
}

void Runner::Watch(const MatchId& id, bool compact, std::shared_ptr<Peer> peer) {
  Post(id.shard(), [this, id, compact, peer = std::move(peer)](Worker& worker) {
    if (worker.Watch(id, peer, compact)) return;
    auto match = std::make_shared<v1::Match>();
    Get(id, *match, Reply([peer, match](const absl::Status& status) {
          peer->Close(status.ok() ? absl::FailedPreconditionError("match " + match->id() +
                                                                  " has ended; Replays opens it")
                                  : status);
        }));
  });
}

void Runner::Unwatch(const MatchId& id, std::shared_ptr<Peer> peer) {
  Post(id.shard(), [id, peer = std::move(peer)](Worker& worker) { worker.Unwatch(id, *peer); });
}

}  // namespace odeon::hosting
