#include "odeon/services/runner/runner.h"

#include <fmt/core.h>
#include <sodium.h>

#include <algorithm>
#include <bitset>
#include <deque>
#include <utility>

#include "odeon/services/runner/match_record.h"
#include "odeon/services/runner/recovery.h"

namespace odeon::hosting {
namespace {

constexpr Micros kTick = MatchTime::kTick;
constexpr Micros kLeastWait{1'000};

int BotThreads() {
  constexpr int kMost = 64;
  return std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, kMost);
}

Caller Admin() { return {.role = Caller::Role::kAdmin}; }

absl::StatusOr<std::shared_ptr<Fixture>> BookedFixture(Booking& booking, GameCache& games,
                                                       const Limits& limits) {
  if (booking.request.has_fork()) {
    return absl::InvalidArgumentError("a fork cannot be a match of a tournament");
  }
  booking.request.clear_count();
  auto fixture = FixtureOf(booking.request, Admin(), games, limits);
  if (!fixture.ok()) return fixture;
  log::v1::Start& start = (*fixture)->start;
  start.set_keep(true);
  start.set_seed_given(booking.shares_deal);
  *start.mutable_engagement() = std::move(booking.engagement);
  return fixture;
}

}  // namespace

Runner::Runner(const Parts& parts)
    : parts_(parts),
      tokens_(parts.store.secret()),
      time_(parts.workers + 1),
      committer_(parts.store, parts.metrics, time_, parts.on_health),
      mailboxes_(parts.workers),
      bots_(BotThreads(), parts.limits) {
  const Surroundings surroundings{
      .workers = static_cast<uint32_t>(parts.workers),
      .limits = parts_.limits,
      .metrics = parts.metrics,
      .store = parts.store,
      .tokens = tokens_,
      .budget = parts.budget,
      .deals = parts.deals,
      .background = [this](
                        Task task,
                        const std::string& account) { parts_.pool.Post(std::move(task), account); },
      .post = [this](uint8_t shard, WorkerTask task) { Post(shard, std::move(task)); },
      .load = [this](WorldLoad load) { return loads_.Post(std::move(load)); },
      .think = [this](Thoughts thoughts,
                      const ThoughtsDone& done) { bots_.Post(std::move(thoughts), done); },
      .tidings = parts.tidings,
      .only_shard = parts.only_shard};
  for (int index = 0; index < parts.workers; ++index) {
    workers_.push_back(std::make_unique<Worker>(index, surroundings));
  }
}

absl::StatusOr<std::unique_ptr<Runner>> Runner::Start(const Parts& parts) {
  std::unique_ptr<Runner> runner(new Runner(parts));
  for (size_t index = 0; index < runner->workers_.size(); ++index) {
    runner->workers_[index]->SetTime(runner->time_.ExpectWithin(index + 1, Micros(0)));
  }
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
  for (bool open = true; open;) {
    // The time comes first: whatever had arrived by then is among the tasks.
    const Instant now = time_.ExpectWithin(index + 1, Micros(0));
    open = mailboxes_[index].TakeAll(tasks);
    do {
      Batch batch = worker.Round(now, tasks, /*last=*/!open);
      if (!batch.empty()) committer_.Submit(std::move(batch), /*idle=*/tasks.empty());
    } while (!tasks.empty());

    if (const Instant next = worker.NextExpiry(); next == Instant::max()) {
      time_.Excuse(index + 1);
      mailboxes_[index].Wait(std::nullopt);
    } else {
      mailboxes_[index].Wait(
          std::clamp(next - time_.ExpectWithin(index + 1, kTick), kLeastWait, kTick));
    }
  }
}

void Runner::Post(size_t index, WorkerTask task) {
  mailboxes_[index % mailboxes_.size()].Put(std::move(task));
}

absl::Status Runner::health() const {
  if (!committer_.failing()) return absl::OkStatus();
  return absl::UnavailableError(
      "its disk is full or failing; matches are paused until that clears");
}

void Runner::Stop() {
  for (Mailbox<WorkerTask>& mailbox : mailboxes_) mailbox.Close();
  committer_.StopRetrying();
  if (!threads_.empty()) {
    threads_.clear();
    for (const auto& worker : workers_) parts_.metrics.AddLiveMatches(-worker->live_matches());
  }
  committer_.Stop();
  loads_.Stop();
  bots_.Stop();
}

void Runner::Create(Caller caller, const v1::CreateMatchesRequest& request,
                    v1::CreateMatchesResponse& response, Reply reply) {
  const std::string account = caller.account;
  parts_.pool.Post(
      [this, caller = std::move(caller), &request, &response, reply = std::move(reply)]() mutable {
        Place(caller, request, response, std::move(reply));
      },
      account);
}

absl::StatusOr<Order> Runner::Prepare(const Caller& caller,
                                      const v1::CreateMatchesRequest& request) const {
  if (!request.has_fork()) {
    auto fixture = FixtureOf(request, caller, parts_.games, parts_.limits);
    if (!fixture.ok()) return fixture.status();
    return Order::Of(request, caller, *std::move(fixture));
  }
  auto heritage =
      Forker{parts_.store, parts_.games, parts_.deals, parts_.limits}.Prepare(request, caller);
  if (!heritage.ok()) return heritage.status();
  Order order = Order::Of(request, caller, (*heritage)->fixture);
  order.heritage = *std::move(heritage);
  return order;
}

void Runner::Place(const Caller& caller, const v1::CreateMatchesRequest& request,
                   v1::CreateMatchesResponse& response, Reply reply) {
  absl::StatusOr<Order> prepared = Prepare(caller, request);
  if (!prepared.ok()) return reply(prepared.status());
  Order& order = *prepared;
  order.room = parts_.store.CheckRoom(parts_.limits.reserve_bytes);
  const uint32_t index =
      order.request ? Worker::IndexFor(*order.request, parts_.workers) : next_worker_++;
  Post(index, [this, &response, order = std::move(order),
               reply = std::move(reply)](Worker& worker) mutable {
    const absl::StatusOr<MatchId> first = worker.Create(order);
    if (first.ok()) order.WriteCreated(tokens_, *first, response);
    worker.Afterwards(
        [reply = std::move(reply), status = first.status()]() mutable { reply(status); });
  });
}

absl::Status Runner::Check(const v1::CreateMatchesRequest& request) const {
  return Prepare(Admin(), request).status();
}

void Runner::Book(std::vector<Booking> bookings,
                  std::function<void(std::vector<absl::StatusOr<MatchId>>)> done) {
  // Whatever asks the system is done once for all.
  Order common{.count = 1,
               .unix_ms = UnixMillisNow(),
               .room = parts_.store.CheckRoom(parts_.limits.reserve_bytes)};
  randombytes_buf(&common.noise, sizeof common.noise);
  std::vector<Seed> salts(bookings.size());
  if (!salts.empty()) randombytes_buf(salts.data(), salts.size() * sizeof(Seed));

  std::vector<absl::StatusOr<Order>> orders;
  orders.reserve(bookings.size());
  for (size_t i = 0; i < bookings.size(); ++i) {
    auto fixture = BookedFixture(bookings[i], parts_.games, parts_.limits);
    if (!fixture.ok()) {
      orders.emplace_back(fixture.status());
      continue;
    }
    Order& order = *orders.emplace_back(common);
    order.fixture = *std::move(fixture);
    order.seeds = {bookings[i].seed};
    order.salts = {salts[i]};
  }
  Post(next_worker_++, [orders = std::move(orders), done = std::move(done)](Worker& worker) {
    // A match can end as it starts, and is to be known as booked before its result comes.
    const auto ids = std::make_shared<std::vector<absl::StatusOr<MatchId>>>();
    worker.Beforehand([ids, done] { done(std::move(*ids)); });
    ids->reserve(orders.size());
    for (const absl::StatusOr<Order>& order : orders) {
      ids->push_back(order.ok() ? worker.Create(*order) : order.status());
    }
  });
}

void Runner::Engaged(std::function<void(Engagements)> done) { EngagedFrom(0, {}, std::move(done)); }

void Runner::EngagedFrom(size_t index, Engagements found, std::function<void(Engagements)> done) {
  if (index == workers_.size()) return done(std::move(found));
  Post(index, [this, index, found = std::move(found),
               done = std::move(done)](Worker& worker) mutable {
    worker.AddEngaged(found);
    worker.Afterwards([this, index, found = std::move(found), done = std::move(done)]() mutable {
      EngagedFrom(index + 1, std::move(found), std::move(done));
    });
  });
}

void Runner::Abort(Caller caller, const MatchId& id, const v1::AbortMatchRequest& request,
                   Reply reply) {
  if (std::ssize(request.reason()) > parts_.limits.name_bytes) {
    return reply(absl::InvalidArgumentError(
        fmt::format("the reason is over the limit of {} bytes", parts_.limits.name_bytes)));
  }
  Post(id.shard(), [this, id, &request, caller = std::move(caller),
                    reply = std::move(reply)](Worker& worker) mutable {
    const absl::Status status = worker.Abort(id, caller, request);
    if (absl::IsNotFound(status)) return ExplainAbsence(id, std::move(reply));
    worker.Afterwards([status, reply = std::move(reply)]() mutable { reply(status); });
  });
}

void Runner::ExplainAbsence(const MatchId& id, Reply reply) {
  auto match = std::make_shared<v1::Match>();
  Reply explain([match, reply = std::move(reply)](const absl::Status& found) mutable {
    reply(found.ok() ? absl::FailedPreconditionError("match " + match->id() +
                                                     " has ended; Replays opens it")
                     : found);
  });
  Get({}, id, *match, std::move(explain));
}

void Runner::Get(Caller caller, const MatchId& id, v1::Match& match, Reply reply) {
  Post(id.shard(), [this, id, &match, caller = std::move(caller),
                    reply = std::move(reply)](Worker& worker) mutable {
    if (worker.Describe(id, match).ok()) {
      return worker.Afterwards([reply = std::move(reply)]() mutable { reply(absl::OkStatus()); });
    }
    Task read = [this, id, &match, caller, reply = std::move(reply)]() mutable {
      const absl::StatusOr<MatchRecord> record = FindEnded(parts_.store, id);
      reply(record.ok() ? Read(*record, parts_.deals, caller, match) : record.status());
    };
    worker.Afterwards([this, account = caller.account, read = std::move(read)]() mutable {
      parts_.pool.Post(std::move(read), account);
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
  std::bitset<256> concerned;
  for (const v1::Command* command : frame->commands) {
    const uint32_t index = Worker::IndexFor(*command, parts_.workers);
    index == Worker::kEveryWorker ? concerned.set() : concerned.set(index);
  }
  for (size_t index = 0; index < workers_.size(); ++index) {
    if (concerned[index]) Post(index, [frame](Worker& worker) { worker.Play(frame); });
  }
}

void Runner::TouchStore() {
  if (!committer_.failing()) Post(0, &Worker::TouchStore);
}

void Runner::Dismiss(const std::shared_ptr<Peer>& peer, bool excused) {
  for (size_t index = 0; index < workers_.size(); ++index) {
    Post(index, [peer, excused](Worker& worker) { worker.Leave(*peer, excused); });
  }
}

void Runner::Watch(const MatchId& id, int who, bool compact, std::shared_ptr<Peer> peer) {
  Post(id.shard(), [this, id, who, compact, peer = std::move(peer)](Worker& worker) {
    const absl::Status status = worker.Watch(id, peer, who, compact);
    if (absl::IsNotFound(status)) {
      ExplainAbsence(id, Reply([peer](const absl::Status& why) { peer->Close(why); }));
    } else if (!status.ok()) {
      peer->Close(status);
    }
  });
}

void Runner::Unwatch(const MatchId& id, std::shared_ptr<Peer> peer) {
  Post(id.shard(), [id, peer = std::move(peer)](Worker& worker) { worker.Unwatch(id, *peer); });
}

}  // namespace odeon::hosting
