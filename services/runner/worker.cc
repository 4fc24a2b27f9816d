#include "odeon/services/runner/worker.h"

#include <fmt/core.h>

#include <utility>

#include "odeon/services/runner/late_arrival.h"
#include "odeon/services/runner/match_record.h"
#include "odeon/services/runner/rule_failure.h"

namespace odeon::hosting {

Worker::Worker(uint32_t index, Surroundings surroundings)
    : index_(index), around_(std::move(surroundings)), desk_{around_.limits, around_.metrics} {}

HostedMatch* Worker::Find(const MatchId& id) const {
  const auto found = matches_.find(id);
  return found == matches_.end() ? nullptr : found->second.get();
}

Journal& Worker::JournalOf(uint8_t shard) {
  return journals_.try_emplace(shard, shard).first->second;
}

template <class Work>
void Worker::Run(HostedMatch& match, Work work) {
  if (std::optional<std::string> failure = FailureOf(work)) match.Stop(*std::move(failure));
  if (match.match().ended()) {
    match.Finish();
    matches_.erase(MatchId(match.id()));
    --around_.live_matches;
    around_.metrics.AddLiveMatches(-1);
  } else if (const std::optional<WorldRequest> request = match.TakeWorldRequest()) {
    MakeWorld(match, *request);
  }
}

void Worker::MakeWorld(const HostedMatch& match, WorldRequest request) {
  around_.background([id = match.id(), game = match.fixture().game, request, post = around_.post] {
    std::shared_ptr<const World> world;
    const std::optional<std::string> failure =
        FailureOf([&] { world = game->rules->MakeWorld(request); });
    post(id.shard(), [id, world, failure](Worker& worker) {
      HostedMatch* waiting = worker.Find(id);
      if (waiting == nullptr) return;
      worker.Run(*waiting, [&] { failure ? waiting->Stop(*failure) : waiting->EnterWorld(world); });
    });
  });
}

HostedMatch& Worker::Add(const MatchId& id, std::shared_ptr<const Fixture> fixture, Match match) {
  const GameMetrics& metrics = around_.metrics.For(fixture->start.game());
  auto hosted = std::make_unique<HostedMatch>(
      desk_, HostedMatch::Parts{id, std::move(fixture), metrics, JournalOf(id.shard())},
      std::move(match));
  around_.metrics.AddLiveMatches(1);
  return *matches_.emplace_hint(matches_.end(), id, std::move(hosted))->second;
}

absl::StatusOr<MatchId> Worker::Create(const Order& order) {
  if (order.request) {
    if (const std::optional<MatchId> first = requests_.Find(*order.request, order.unix_ms)) {
      return *first;
    }
  }
  const auto count = static_cast<uint32_t>(order.seeds.size());
  if (around_.live_matches.fetch_add(count) + count > around_.limits.live_matches) {
    around_.live_matches -= count;
    return absl::ResourceExhaustedError(
        fmt::format("this would pass the limit of {} live matches", around_.limits.live_matches));
  }

  Journal& journal = JournalOf(index_);
  const MatchId first = journal.NewIds(count, order.unix_ms, order.noise);
  for (uint32_t i = 0; i < count; ++i) {
    const Seed& seed = order.seeds[i];
    HostedMatch& match = Add(first.Plus(i), order.fixture, {*order.fixture->game->rules, seed});
    Run(match, [&] { match.Start(seed); });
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
  ++around_.live_matches;
  HostedMatch& match = Add(recovered.id, std::move(recovered.fixture), std::move(recovered.match));
  Run(match, [&] { match.Resume(recovered.tail_offset, std::move(recovered.tail)); });
}

uint32_t Worker::IndexFor(const v1::Command& command, uint32_t workers) {
  if (workers == 1) return 0;
  return (command.has_take() ? SeatTokens::ShardOf(command.take().seat_token())
                             : command.handle()) %
         workers;
}

void Worker::Play(std::shared_ptr<const Frame> frame) {
  // Its Leave() may have come already.
  if (frame->peer->closed()) return;
  std::unique_ptr<Session>& session = sessions_[frame->peer.get()];
  if (!session) session = std::make_unique<Session>(frame->peer, index_, around_.workers);
  for (const v1::Command* command : frame->commands) {
    if (session->outlet().overflowed()) break;
    if (IndexFor(*command, around_.workers) != index_) continue;
    if (command->has_take()) {
      Take(*session, *command, frame);
    } else {
      Obey(*session, *command, frame->arrival);
    }
  }
  desk_.batch.frames.push_back(std::move(frame));
}

void Worker::Take(Session& session, const v1::Command& command,
                  const std::shared_ptr<const Frame>& frame) {
  const std::optional<SeatId> seat = around_.tokens.Check(command.take().seat_token());
  if (!seat) {
    desk_.Refuse(session, command,
                 {v1::VERDICT_BAD_TOKEN, "this is no seat token; CreateMatches gives them"});
  } else if (!v1::Encoding_IsValid(command.take().encoding())) {
    desk_.Refuse(session, command,
                 {v1::VERDICT_MALFORMED, "the encoding must be plain or compact"});
  } else if (HostedMatch* match = Find(seat->match)) {
    Run(*match, [&] {
      match->house().Seat(session, static_cast<int>(seat->seat), command.take(), *match);
    });
  } else {
    // Its end may be in this very batch.
    Afterwards(
        [&around = around_, late = LateArrival{frame, &command, *seat, session.NewHandle()}] {
          around.background([&store = around.store, &metrics = around.metrics, late] {
            late.TellEnd(store, metrics);
          });
        });
  }
}

void Worker::Obey(Session& session, const v1::Command& command, Instant arrival) {
  if (command.command_case() == v1::Command::COMMAND_NOT_SET) {
    desk_.Refuse(session, command,
                 {v1::VERDICT_MALFORMED, "a command needs take, act, ask or annotate"});
    return;
  }
  const auto held = session.seats().find(command.handle());
  if (held == session.seats().end()) {
    AnswerForPastSeat(session, command);
    return;
  }
  HostedMatch& match = *held->second.match;
  const int seat = held->second.seat;
  Run(match, [&] {
    if (command.has_act()) {
      match.Act(session, seat, command, arrival);
    } else if (command.has_ask()) {
      match.Ask(session, seat, command);
    } else {
      if (!match.match().has_unshown_notes()) annotated_.push_back(match.id());
      match.Annotate(session, seat, command);
    }
  });
}

void Worker::AnswerForPastSeat(Session& session, const v1::Command& command) {
  const Session::PastSeat* past = session.FindPast(command.handle());
  if (past == nullptr) {
    desk_.Refuse(session, command,
                 {v1::VERDICT_UNKNOWN_HANDLE,
                  fmt::format("no seat has the handle {} on this stream", command.handle())});
  } else if (command.has_act() && Repeats(*past->game->rules, past->answered, command.act())) {
    v1::Notice& receipt = desk_.writer.Accepted(past->answered);
    receipt.set_handle(command.handle());
    desk_.Send(session.outlet(), receipt);
  } else {
    desk_.Refuse(session, command, {v1::VERDICT_MATCH_OVER, "the match has ended"});
  }
}

void Worker::Leave(const Peer& peer) {
  const auto session = sessions_.find(&peer);
  if (session == sessions_.end()) return;
  for (const auto& [handle, held] : session->second->seats()) held.match->house().Vacate(held.seat);
  sessions_.erase(session);
}

bool Worker::Watch(const MatchId& id, std::shared_ptr<Peer> peer, bool compact) {
  HostedMatch* match = Find(id);
  if (match == nullptr) return false;
  if (!peer->closed()) Run(*match, [&] { match->house().Watch(std::move(peer), compact); });
  return true;
}

void Worker::Unwatch(const MatchId& id, const Peer& peer) {
  if (HostedMatch* match = Find(id)) match->house().Unwatch(peer);
}

bool Worker::Describe(const MatchId& id, v1::Match& match) const {
  const HostedMatch* live = Find(id);
  if (live == nullptr) return false;
  live->fixture().Describe(match);
  Identify(id, match);
  return true;
}

void Worker::List(const MatchId& after, int limit, std::map<MatchId, v1::Match>& matches) const {
  for (auto each = matches_.upper_bound(after); each != matches_.end() && limit-- > 0; ++each) {
    Describe(each->first, matches[each->first]);
  }
}

Batch Worker::Flush() {
  for (const MatchId& id : annotated_) {
    if (HostedMatch* match = Find(id)) Run(*match, [&] { match->ShowNotes(); });
  }
  annotated_.clear();
  for (auto& [shard, journal] : journals_) {
    if (std::optional<Writes> writes = journal.Flush()) {
      desk_.batch.writes.push_back(*std::move(writes));
    }
  }
  return std::exchange(desk_.batch, Batch{.number = desk_.batch.number + 1});
}

}  // namespace odeon::hosting
