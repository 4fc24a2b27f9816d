#include "odeon/services/runner/timekeeper.h"

#include <algorithm>
#include <utility>

#include "odeon/services/runner/seat_times.h"

namespace odeon::hosting {

Timekeeper::Timekeeper(const log::v1::Clock& clock, const Match& match, Micros abandon_after)
    : clock_(clock),
      match_(match),
      abandon_after_(abandon_after),
      seats_(match.seats().size()),
      clients_(static_cast<int>(seats_.size())),
      absent_(clients_),
      away_(clients_) {}

void Timekeeper::SeatBot(int seat) {
  seats_[seat] = {.came = true, .arrived = true, .bot = true};
  absent_ = away_ = --clients_;
}

void Timekeeper::Open(Instant now, Micros least_join) {
  joins_due_ = now + std::max(Micros(clock_.join_micros()), least_join);
  for (Presence& seat : seats_) {
    if (!seat.bot) seat.away_since = now;
  }
  last_departure_ = now;
}

void Timekeeper::Arrive(int seat, const Dispatch& dispatch) {
  if (std::exchange(seats_[seat].away_since, std::nullopt)) --away_;
  seats_[seat].arrived = true;
  if (!seats_[seat].came) StartAbsent(seat, dispatch);
}

void Timekeeper::Depart(int seat, Instant now) {
  if (!std::exchange(seats_[seat].away_since, now)) ++away_;
  last_departure_ = now;
}

void Timekeeper::Excuse(int seat, Instant now, Micros least_join) {
  if (std::exchange(seats_[seat].came, false)) ++absent_;
  seats_[seat].dispatch = nullptr;
  joins_due_ = std::max(joins_due_, now + std::max(Micros(clock_.join_micros()), least_join));
}

void Timekeeper::StartAbsent(int seat, const Dispatch& dispatch) {
  seats_[seat].came = true;
  seats_[seat].dispatch = dispatch;
  --absent_;
}

void Timekeeper::Prompt(int seat, const Dispatch& dispatch, Instant now) {
  Presence& own = seats_[seat];
  if (own.came && !own.bot) own.dispatch = dispatch;
  if (own.away_since) own.away_since = now;
}

void Timekeeper::KeepPace(Instant now) {
  if (!real_time()) return;
  if (!match_.has_prompts() || !Gathered()) {
    pace_.reset();
  } else if (!pace_) {
    pace_ = {.start = now, .next_tick = 1};
  }
}

Instant Timekeeper::NextTick() const {
  const int64_t rate = clock_.ticks_per_second();
  if (rate == 0) return pace_->start + pace_->next_tick * Micros(clock_.tick_micros());
  return pace_->start + Micros(std::chrono::seconds(pace_->next_tick)) / rate;
}

void Timekeeper::Ticked(Instant now) {
  // Ticks keep to their schedule. A match that cannot keep up slows down, and owes nothing.
  constexpr Micros kMostBehind{250'000};
  ++pace_->next_tick;
  if (NextTick() < now - kMostBehind) pace_ = {.start = now - kMostBehind};
}

Micros Timekeeper::UntilTick(Instant now) const {
  return pace_ ? std::max(NextTick() - now, Micros(0)) : Micros(clock_.tick_micros());
}

Micros Timekeeper::Spent(int seat, Instant at) const {
  const Dispatch& dispatch = seats_[seat].dispatch;
  return dispatch ? at - std::min(at, dispatch->load(std::memory_order_acquire)) : Micros(0);
}

std::optional<Micros> Timekeeper::Bank(int seat) const {
  const SeatTimes times = TimesOf(clock_, seat);
  if (times.bank_micros == 0) return std::nullopt;
  const Match::Seat& own = match_.seats()[seat];
  // Far beyond any match, and far from overflowing an instant.
  constexpr __int128_t kMost = int64_t{1} << 60;
  const __int128_t bank =
      __int128_t{times.increment_micros} * own.answers + times.bank_micros - own.spent_micros;
  return Micros(static_cast<int64_t>(std::clamp<__int128_t>(bank, 0, kMost)));
}

std::optional<Micros> Timekeeper::Allowance(int seat) const {
  const std::optional<Micros> bank = Bank(seat);
  const uint64_t move_micros = TimesOf(clock_, seat).move_micros;
  if (move_micros == 0) return bank;
  return std::min(Micros(move_micros), bank.value_or(Micros::max()));
}

bool Timekeeper::IsLate(int seat, Instant at) const {
  const std::optional<Micros> allowance = Allowance(seat);
  return allowance && match_.seats()[seat].prompted && Spent(seat, at) > *allowance;
}

// Where late seats forfeit, all who are prompted get to answer or to be late too. So neither the
// order of the seats nor that of their coming decides between two that are both silent.
Instant Timekeeper::AnswersDue(Instant now) const {
  if (!clock_.plays_default() && absent_ > 0) return Instant::max();
  std::optional<Instant> due;
  for (int seat = 0; seat < std::ssize(seats_); ++seat) {
    if (!match_.seats()[seat].prompted || !seats_[seat].came || seats_[seat].bot) continue;
    const Instant own = now - Spent(seat, now) + Allowance(seat).value_or(Micros(0)) + Micros(1);
    due = !due ? own : clock_.plays_default() ? std::min(*due, own) : std::max(*due, own);
  }
  return due.value_or(Instant::max());
}

bool Timekeeper::WaitsOnlyForTheAway() const {
  if (away_ == 0 || away_ == clients_ || !open_seats() || real_time()) return false;
  for (int seat = 0; seat < std::ssize(seats_); ++seat) {
    const Presence& own = seats_[seat];
    if (match_.seats()[seat].prompted && !(own.came && own.away_since)) return false;
  }
  return match_.has_prompts();
}

Instant Timekeeper::AbandonedAt() const {
  if (clients_ == 0 && !match_.has_prompts() && !match_.AwaitedWorld()) {
    // The game waits for a seat to join, and none ever will.
    return last_departure_ + abandon_after_;
  }
  if (away_ == 0) return Instant::max();
  // These go on without any one seat.
  const bool deserted = (real_time() || open_seats()) && away_ == clients_;
  const bool bots_wait = clients_ < std::ssize(seats_) && !Gathered();
  Instant due = deserted ? last_departure_ + abandon_after_ : Instant::max();
  for (int seat = 0; !limited() && !real_time() && seat < std::ssize(seats_); ++seat) {
    const Presence& own = seats_[seat];
    const bool awaited = match_.seats()[seat].prompted || (bots_wait && !own.came);
    if (!own.away_since || !awaited) continue;
    if (own.came ? !open_seats() : !awaits_joins()) {
      due = std::min(due, *own.away_since + abandon_after_);
    }
  }
  return due;
}

Instant Timekeeper::NextCheck(Instant now) const {
  // With the slack, turns that nobody is there to play still leave time for other matches.
  if (WaitsOnlyForTheAway()) return now;
  return std::min({awaits_joins() ? joins_due_ : Instant::max(),
                   limited() ? AnswersDue(now) : TickDue(), AbandonedAt()});
}

Timekeeper::Expiry Timekeeper::Check(Instant now) const {
  Expiry expiry;
  if (NextCheck(now) > now) return expiry;
  const bool joins_over = awaits_joins() && joins_due_ <= now;
  const bool goes_on = WaitsOnlyForTheAway();
  for (int seat = 0; seat < std::ssize(seats_); ++seat) {
    if (joins_over && !seats_[seat].came) expiry.absent.push_back(seat);
    if (goes_on ? match_.seats()[seat].prompted : IsLate(seat, now)) expiry.late.push_back(seat);
  }
  expiry.tick = TickDue() <= now;
  expiry.abandoned = !joins_over && AbandonedAt() <= now;
  return expiry;
}

}  // namespace odeon::hosting
