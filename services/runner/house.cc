#include "odeon/services/runner/house.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "odeon/services/runner/clock_message.h"

namespace odeon::hosting {
namespace {

std::string TooLarge(const Limits& limits) {
  return fmt::format(
      "a notice is over the limit of {} bytes a message; the compact encoding is smaller",
      limits.message_bytes);
}

}  // namespace

bool House::Holder::Absorb(const ViewChange& change) {
  constexpr size_t kMostUntold = 64;
  if (!change.hidden.empty() || !change.metadata.empty() ||
      untold.size() + change.cells.size() > kMostUntold) {
    return false;
  }
  for (const Cell cell : change.cells) {
    auto* at = std::ranges::lower_bound(untold, cell.address, {}, &Cell::address);
    if (at != untold.end() && at->address == cell.address) {
      *at = cell;
    } else {
      untold.insert(at, cell);
    }
  }
  return true;
}

House::House(Desk& desk, const MatchId& id, const Fixture& fixture, const Match& match,
             Timekeeper& times)
    : desk_(desk),
      id_(id),
      fixture_(fixture),
      match_(match),
      times_(times),
      holders_(fixture.seats()) {}

v1::Notice House::SeatedNotice(int who, bool compact, bool with_schema) const {
  v1::Notice notice;
  v1::Seated& seated = *notice.mutable_seated();
  seated.set_match_id(id_.text());
  if (who >= 0) seated.set_seat(who);
  seated.set_game(fixture_.start.game());
  seated.set_seed_commitment(commitment_.text());
  if (fixture_.start.has_clock()) WriteClock(fixture_.start.clock(), who, *seated.mutable_clock());
  if (compact) seated.set_schema_key(fixture_.game->schema_key);
  if (with_schema) *seated.mutable_schema() = fixture_.game->schema;
  return notice;
}

void House::Seat(Session& session, int seat, const v1::Take& take, HostedMatch& hosted) {
  Unseat(seat, "the seat has been taken again");
  Holder& holder = holders_[seat];
  holder.session = &session;
  holder.handle = session.NewHandle();
  holder.compact = take.encoding() == v1::ENCODING_COMPACT;
  holder.brief = take.brief();
  holder.untold.clear();
  session.Hold(holder.handle, {&hosted, seat});
  times_.Arrive(seat, desk_.batch.dispatch);

  const Match::Seat& own = match_.seats()[seat];
  v1::Notice notice = SeatedNotice(
      seat, holder.compact, holder.compact && session.NeedsSchema(fixture_.game->schema_key));
  notice.mutable_seated()->set_tag(take.tag());
  notice.mutable_seated()->set_answered_decision(own.answered.decision);
  notice.mutable_seated()->set_earlier_events(own.event_count - own.events.size());
  Tell(seat, notice);

  View(match_.game().schema()).ChangeTo(own.viewer.view(), desk_.observation.change);
  TellSight(seat, desk_.observation.change, own.events, own.prompted, false);
}

void House::Unseat(int seat, std::string reason) {
  Holder& holder = holders_[seat];
  if (holder.session == nullptr) return;
  v1::Notice notice;
  notice.set_handle(holder.handle);
  notice.mutable_unseated()->set_reason(std::move(reason));
  desk_.Send(holder.session->outlet(), notice);
  holder.session->Drop(holder.handle);
  Vacate(seat);
}

void House::Vacate(int seat, bool excused) {
  holders_[seat].session = nullptr;
  times_.Depart(seat, desk_.now);
  if (excused)
    times_.Excuse(seat, desk_.now, std::chrono::milliseconds(desk_.limits.rejoin_millis));
}

void House::Tell(int seat, v1::Notice& notice) {
  const Holder& holder = holders_[seat];
  if (holder.session == nullptr) return;
  notice.set_handle(holder.handle);
  if (!desk_.Send(holder.session->outlet(), notice)) Unseat(seat, TooLarge(desk_.limits));
}

void House::TellAccepted(int seat, const Answered& answered) {
  if (!holders_[seat].brief) Tell(seat, desk_.writer.Accepted(answered));
}

void House::TellOptions(int seat, const Question& question) {
  Tell(seat, desk_.writer.Options(match_, seat, question, holders_[seat].compact));
}

void House::TellChange(int seat, const ViewChange& change, std::span<const Event> events,
                       bool prompts, bool closes_prompt) {
  Holder& holder = holders_[seat];
  if (!holder.untold.empty()) {
    if (holder.Absorb(change)) return TellUntold(seat, events, prompts, closes_prompt);
    TellUntold(seat);
  }
  TellSight(seat, change, events, prompts, closes_prompt);
}

void House::TellUntold(int seat, std::span<const Event> events, bool prompts, bool closes_prompt) {
  auto& untold = holders_[seat].untold;
  desk_.untold.cells.assign(untold.begin(), untold.end());
  untold.clear();
  TellSight(seat, desk_.untold, events, prompts, closes_prompt);
}

void House::TellSight(int seat, const ViewChange& change, std::span<const Event> events,
                      bool prompts, bool closes_prompt) {
  Holder& holder = holders_[seat];
  if (holder.session == nullptr) return;
  const NoticeWriter::Sight sight{match_.seats()[seat].viewer, change, events, holder.compact};
  v1::Notice& notice = prompts ? desk_.writer.Prompt(sight, match_, seat)
                               : desk_.writer.Update(sight, closes_prompt);
  if (prompts) WriteTime(seat, *notice.mutable_prompt());
  Tell(seat, notice);
}

void House::WriteTime(int seat, v1::Prompt& prompt) const {
  if (times_.real_time()) return prompt.set_time_left_micros(times_.UntilTick(desk_.now).count());
  const std::optional<Micros> allowance = times_.Allowance(seat);
  if (!allowance) return;
  const Micros spent = times_.Spent(seat, desk_.now);
  const auto left = [&](Micros of) { return std::max(of - spent, Micros(0)).count(); };
  prompt.set_time_left_micros(left(*allowance));
  if (const std::optional<Micros> bank = times_.Bank(seat)) prompt.set_bank_micros(left(*bank));
}

void House::TellSeats() {
  for (int seat = 0; seat < std::ssize(holders_); ++seat) {
    const auto& [observation, prompting] = desk_.news.seats[seat];
    if (prompting == News::Prompting::kUnchanged) {
      Holder& holder = holders_[seat];
      const bool may_wait =
          holder.brief && !match_.seats()[seat].prompted && observation.events.empty();
      if (observation.empty() || (may_wait && holder.Absorb(observation.change))) continue;
    }
    if (prompting == News::Prompting::kOpened) times_.Prompt(seat, desk_.batch.dispatch, desk_.now);
    TellChange(seat, observation.change, observation.events, prompting == News::Prompting::kOpened,
               prompting == News::Prompting::kLapsed);
  }
}

void House::TellStep() {
  TellSeats();
  for (Watcher& watcher : watchers_) {
    watcher.viewer.Look(match_.state(), match_.happenings(), desk_.observation);
    if (!desk_.observation.empty()) TellObservation(watcher);
  }
}

void House::TellNotes() {
  TellSeats();
  for (Watcher& watcher : watchers_) {
    watcher.viewer.LookAtMetadata(match_.state(), match_.happenings().metadata, desk_.observation);
    if (!desk_.observation.empty()) TellObservation(watcher);
  }
}

void House::TellEnd(const v1::Result& result) {
  v1::Notice notice = EndedNotice(result);
  for (Watcher& watcher : watchers_) {
    TellWatcher(watcher, notice);
    Dismiss(watcher, absl::OkStatus());
  }
  for (int seat = 0; seat < std::ssize(holders_); ++seat) {
    if (!holders_[seat].untold.empty()) TellUntold(seat);
    Tell(seat, notice);
    const Holder& holder = holders_[seat];
    if (holder.session == nullptr) continue;
    holder.session->Retire(
        {holder.handle, match_.seats()[seat].answered, fixture_.game, holder.brief, desk_.now});
  }
}

void House::Watch(std::shared_ptr<Peer> peer, int who, bool compact) {
  if (who == Viewer::kPublic) peer->HoldBack(Micros(fixture_.start.watch_delay_micros()));
  // A copy of a seat's viewer goes on numbering fogged beings as that seat does.
  const bool as_seat = who >= 0;
  Watcher& watcher = watchers_.emplace_back(
      Watcher{Outlet(std::move(peer)),
              as_seat ? match_.seats()[who].viewer : Viewer(match_.game(), who), compact});
  TellWatcher(watcher, SeatedNotice(who, compact, compact));

  if (!as_seat) watcher.viewer.Look(match_.state(), match_.happenings(), desk_.observation);
  View(match_.game().schema()).ChangeTo(watcher.viewer.view(), desk_.observation.change);
  // Whether the latest step had public events would tell of a hidden step.
  desk_.observation.events.clear();
  TellObservation(watcher);
}

void House::Unwatch(const Peer& peer) {
  std::erase_if(watchers_, [&](const Watcher& each) { return each.outlet.peer().get() == &peer; });
}

void House::TellObservation(Watcher& watcher) {
  const Observation& seen = desk_.observation;
  v1::Notice& notice =
      desk_.writer.Update({watcher.viewer, seen.change, seen.events, watcher.compact}, false);
  notice.clear_handle();
  TellWatcher(watcher, notice);
}

void House::TellWatcher(Watcher& watcher, const v1::Notice& notice) {
  if (watcher.gone || desk_.Send(watcher.outlet, notice)) return;
  Dismiss(watcher, absl::ResourceExhaustedError(TooLarge(desk_.limits)));
}

void House::Dismiss(Watcher& watcher, absl::Status status) {
  if (std::exchange(watcher.gone, true)) return;
  desk_.batch.afterwards.emplace_back(
      [peer = watcher.outlet.peer(), status = std::move(status)] { peer->Close(status); });
}

}  // namespace odeon::hosting
