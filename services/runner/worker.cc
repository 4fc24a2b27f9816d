#include "odeon/services/runner/worker.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "odeon/services/runner/engagement.h"
#include "odeon/services/runner/match_record.h"
#include "odeon/services/runner/rule_failure.h"

namespace odeon::hosting {
namespace {

// A batch of this size is handed on, so that it is stored and answered while the next is made.
constexpr int64_t kRoundBytes = 8 * kKiB;

bool HasEverySeat(const v1::AbortMatchRequest& request, const HostedMatch& match,
                  const SeatTokens& tokens) {
  if (request.seat_tokens_size() != match.fixture().seats()) return false;
  bool has_any = false;
  for (int index = 0; index < request.seat_tokens_size(); ++index) {
    if (match.fixture().HasBot(index)) continue;
    const std::optional<SeatId> seat = tokens.Check(request.seat_tokens(index));
    if (!seat || seat->match != match.id() || std::cmp_not_equal(seat->seat, index)) return false;
    has_any = true;
  }
  return has_any;
}

bool MayWatch(const Caller& caller, const HostedMatch& match, int who) {
  if (who == Viewer::kPublic || caller.is_admin()) return true;
  if (who == Viewer::kReferee) return false;
  if (caller.seat && caller.seat->match == match.id() && std::cmp_equal(caller.seat->seat, who)) {
    return true;
  }
  const auto& players = match.fixture().start.players();
  return !caller.player.empty() && who < players.size() && players[who] == caller.player;
}

}  // namespace

Worker::Worker(uint32_t index, Surroundings surroundings)
    : index_(index),
      around_(std::move(surroundings)),
      desk_{around_.limits, around_.metrics, around_.budget, around_.deals, around_.tidings} {}

HostedMatch* Worker::Find(const MatchId& id) const {
  const auto found = matches_.find(id);
  return found == matches_.end() ? nullptr : found->second.get();
}

Journal& Worker::JournalOf(uint8_t shard) {
  return journals_.try_emplace(shard, shard).first->second;
}

void Worker::Run(HostedMatch& match, absl::FunctionRef<void()> work) {
  std::optional<std::string> failure = FailureOf([&] {
    work();
    match.AskBots();
  });
  if (failure) match.Stop(*std::move(failure));
  if (match.match().ended()) {
    match.Finish();
    Remove(match);
    return;
  }
  Schedule(match);
  if (const std::optional<WorldRequest> request = match.UnorderedWorld()) {
    MakeWorld(match, *request);
  }
}

void Worker::Schedule(HostedMatch& match) {
  const Instant next = match.NextCheck();
  if (next >= match.timer()) return;
  if (match.timer() != Instant::max()) timers_.erase({match.timer(), match.id()});
  timers_.emplace(next, match.id());
  match.timer() = next;
}

void Worker::Remove(HostedMatch& match) {
  const MatchId id = match.id();
  timers_.erase({match.timer(), id});
  roster_.Remove(match);
  matches_.erase(id);
  around_.metrics.AddLiveMatches(-1);
}

Instant Worker::NextExpiry() const {
  return timers_.empty() ? Instant::max() : timers_.begin()->first + kTimerSlack;
}

Batch Worker::Round(Instant now, std::deque<WorkerTask>& tasks, bool last) {
  SetTime(now);
  for (; !tasks.empty() && desk_.batch.sent_bytes() < kRoundBytes; tasks.pop_front())
    tasks.front()(*this);
  // By the last round, timely answers are being dropped.
  if (tasks.empty() && !last) Expire();
  return Flush();
}

void Worker::Expire() {
  std::vector<MatchId> due;
  for (const auto& [timer, id] : timers_) {
    if (timer + kTimerSlack > desk_.now) break;
    due.push_back(id);
  }
  for (const MatchId& id : due) CatchUp(id);
}

void Worker::CatchUp(const MatchId& id) {
  const Instant began = SteadyNow();
  const Instant at = desk_.now - kTimerSlack;
  HostedMatch* match = Find(id);
  do {
    timers_.erase({std::exchange(match->timer(), Instant::max()), id});
    Run(*match, [&] { match->Expire(at); });
    match = Find(id);
  } while (match != nullptr && match->timer() <= at && SteadyNow() - began < around_.catch_up);
}

void Worker::MakeWorld(HostedMatch& match, WorldRequest request) {
  const std::string& given = match.fixture().start.world();
  auto run = [id = match.id(), game = match.fixture().game, chance = match.match().chance(),
              request, asked = SteadyNow(), &metrics = around_.metrics,
              post = around_.post](const Cancelled& cancelled) mutable {
    std::shared_ptr<const World> world;
    const std::optional<std::string> failure =
        FailureOf([&] { world = game->rules->MakeWorld(request, chance, cancelled); });
    if (cancelled && cancelled()) return;
    metrics.CountWorldLoad(SteadyNow() - asked, failure.has_value());
    post(id.shard(), [id, world, failure](Worker& worker) {
      HostedMatch* waiting = worker.Find(id);
      if (waiting == nullptr) return;
      worker.Run(*waiting, [&] { failure ? waiting->Stop(*failure) : waiting->EnterWorld(world); });
    });
  };
  match.AwaitWorld(around_.load({given.empty() ? "" : fmt::format("{}/{}", given, request.number),
                                 match.fixture().account, std::move(run)}));
}

// Like a client, a bot learns of a step once it is stored. So bots cannot run ahead of the store.
void Worker::SendThoughts() {
  if (desk_.thoughts.empty()) return;
  Afterwards(
      [&around = around_, index = index_, thoughts = std::exchange(desk_.thoughts, {})]() mutable {
        around.think(std::move(thoughts), [&around, index](Thoughts done) {
          around.post(index, [done = std::move(done)](Worker& worker) { worker.Hear(done); });
        });
      });
}

void Worker::Hear(const Thoughts& thoughts) {
  const Instant arrival = SteadyNow();
  for (const std::shared_ptr<Thought>& thought : thoughts) {
    HostedMatch* match = Find(thought->match);
    if (match != nullptr) Run(*match, [&] { match->Hear(*thought, arrival); });
  }
}

HostedMatch& Worker::Add(const MatchId& id, std::shared_ptr<const Fixture> fixture, uint64_t deal,
                         const Seed& bot_seed, Match match) {
  // Uploaded games share one label, since clients choose their names.
  const GameMetrics& metrics =
      around_.metrics.For(fixture->game->upload ? "(uploaded)" : fixture->start.game());
  auto hosted = std::make_unique<HostedMatch>(
      desk_,
      HostedMatch::Parts{id, std::move(fixture), metrics, JournalOf(id.shard()), deal, bot_seed},
      std::move(match));
  around_.metrics.AddLiveMatches(1);
  roster_.Add(*hosted);
  return *matches_.emplace_hint(matches_.end(), id, std::move(hosted))->second;
}

absl::StatusOr<MatchId> Worker::Create(const Order& order) {
  if (order.request) {
    if (const std::optional<MatchId> first = requests_.Find(*order.request, order.unix_ms)) {
      return *first;
    }
  }
  if (!order.room.ok()) return order.room;
  const uint32_t count = order.count;
  const Budget::Load load{count, count * order.fixture->Footprint()};
  if (absl::Status room = around_.budget.Admit(order.fixture->account, load); !room.ok())
    return room;

  Journal& journal = JournalOf(around_.only_shard.value_or(index_));
  const MatchId first = journal.NewIds(count, order.unix_ms, order.noise);
  for (uint32_t i = 0; i < count; ++i) {
    const Heritage* heritage = order.heritage.get();
    const Seed& seed = order.seeds[i];
    HostedMatch& match = heritage != nullptr
                             ? Add(first.Plus(i), order.fixture, 0, seed, heritage->match)
                             : Add(first.Plus(i), order.fixture, order.fixture->DealOf(seed), seed,
                                   {*order.fixture->game->rules, seed});
    Run(match, [&] {
      heritage != nullptr ? match.Inherit(heritage->commitment, heritage->log)
                          : match.Start(seed, order.salts[i]);
      roster_.Seat(match);
    });
  }
  if (order.request) {
    const RecentRequests::Request request{*order.request, first,
                                          order.unix_ms + RecentRequests::kLifeMillis};
    requests_.Add(request);
    journal.Remember(request.ToRecord(), order.unix_ms);
  }
  return first;
}

void Worker::Resume(RecoveredMatch recovered) {
  around_.budget.Adopt(recovered.fixture->account, {1, recovered.fixture->Footprint()});
  HostedMatch& match = Add(recovered.id, std::move(recovered.fixture), recovered.deal,
                           recovered.bot_seed, std::move(recovered.match));
  Run(match, [&] {
    match.Resume(recovered.commitment, recovered.tail_offset, std::move(recovered.tail),
                 recovered.adjudicator);
  });
}

void Worker::Bury(EndedMatch match, const log::v1::Start& start, const v1::Result& result) {
  if (start.has_engagement()) {
    ReportToTournament(start.engagement(), result, around_.tidings, match, desk_.batch);
  }
  Journal& journal = JournalOf(match.record.id.shard());
  journal.Bury(std::move(match));
}

absl::Status Worker::Abort(const MatchId& id, const Caller& caller,
                           const v1::AbortMatchRequest& request) {
  HostedMatch* match = Find(id);
  if (match == nullptr) return NoSuchMatch(id);
  const bool created = !caller.player.empty() && caller.player == match->fixture().start.creator();
  if (!caller.is_admin() && !created && !HasEverySeat(request, *match, around_.tokens)) {
    return absl::PermissionDeniedError(
        "a match may be aborted only by the admin, by the player who created it, or with the "
        "tokens of all its seats");
  }
  const std::string who = caller.is_admin() ? "the admin" : created ? caller.player : "its seats";
  const std::string& reason = request.reason();
  Run(*match, [&] { match->Stop("aborted by " + who + (reason.empty() ? "" : ": " + reason)); });
  return absl::OkStatus();
}

absl::Status Worker::Watch(const MatchId& id, std::shared_ptr<Peer> peer, int who, bool compact) {
  HostedMatch* match = Find(id);
  if (match == nullptr) return NoSuchMatch(id);
  if (who >= match->fixture().seats()) return NoSuchSeat(who, match->fixture().seats());
  if (!MayWatch(peer->caller(), *match, who)) {
    return absl::PermissionDeniedError(
        who == Viewer::kReferee ? "the referee's view needs the admin's token"
                                : "a seat's view needs its token, its player's or the admin's");
  }
  if (!peer->closed()) Run(*match, [&] { match->house().Watch(std::move(peer), who, compact); });
  return absl::OkStatus();
}

void Worker::Unwatch(const MatchId& id, const Peer& peer) {
  if (HostedMatch* match = Find(id)) match->house().Unwatch(peer);
}

absl::Status Worker::Describe(const MatchId& id, v1::Match& match) const {
  const HostedMatch* live = Find(id);
  if (live == nullptr) return NoSuchMatch(id);
  live->fixture().Describe(match);
  match.set_seed_commitment(live->commitment().text());
  Identify(id, match);
  return absl::OkStatus();
}

void Worker::List(const MatchId& after, int limit, std::map<MatchId, v1::Match>& matches) const {
  for (auto each = matches_.upper_bound(after); each != matches_.end() && limit-- > 0; ++each) {
    Describe(each->first, matches[each->first]).IgnoreError();
  }
}

void Worker::AddEngaged(Engagements& matches) const {
  for (const auto& [id, match] : matches_) {
    const log::v1::Start& start = match->fixture().start;
    if (start.has_engagement()) matches.emplace_back(id, start.engagement());
  }
}

Batch Worker::Flush() {
  for (const MatchId& id : annotated_) {
    if (HostedMatch* match = Find(id)) Run(*match, [&] { match->ShowNotes(); });
  }
  annotated_.clear();
  SendThoughts();
  for (auto& [shard, journal] : journals_) {
    if (std::optional<Writes> writes = journal.Flush()) {
      desk_.batch.writes.push_back(*std::move(writes));
    }
  }
  return std::exchange(desk_.batch, Batch{.number = desk_.batch.number + 1});
}

}  // namespace odeon::hosting
