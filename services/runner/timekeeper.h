#pragma once

#include <algorithm>
#include <atomic>
#include <memory>
#include <optional>
#include <vector>

#include "odeon/log/v1/log.pb.h"
#include "odeon/services/runner/instant.h"
#include "odeon/services/runner/match.h"

namespace odeon::hosting {

// When some notices went out, on the match time. Instant::max() until they have.
using Dispatch = std::shared_ptr<const std::atomic<Instant>>;

// A frame is stamped before it reaches its worker, so timers wait this long for those on the way.
inline constexpr Micros kTimerSlack{20'000};

// Knows who is present at one match and how long each has left. The caller supplies every instant.
// Banks follow from the log; all else starts afresh after a restart. It borrows the clock and the
// match.
class Timekeeper {
 public:
  // What has run out.
  struct Expiry {
    std::vector<int> absent;  // They have not come in the time to join.
    std::vector<int> late;    // Or away, in a game with open seats, with only them to wait for.
    bool tick = false;
    bool abandoned = false;
  };

  // A clock with no time to join is no clock.
  Timekeeper(const log::v1::Clock& clock, const Match& match, Micros abandon_after);

  // The server plays the seat, which so is never away or late. Call this first.
  void SeatBot(int seat);
  // Seats have at least `least_join` to come.
  void Open(Instant now, Micros least_join);
  // A seat's clock first starts when it comes, and from then on runs also while it is away.
  void Arrive(int seat, const Dispatch& dispatch);
  void Depart(int seat, Instant now);
  // For one whose departure was the server's doing: it is then as after a restart.
  void Excuse(int seat, Instant now, Micros least_join);
  void StartAbsent(int seat, const Dispatch& dispatch);
  void Prompt(int seat, const Dispatch& dispatch, Instant now);

  // Since the match was opened, and not just because its time to join is over.
  bool HasArrived(int seat) const { return seats_[seat].arrived; }
  // All seats that are not bots' have come, or with open seats, any.
  bool Gathered() const { return absent_ <= (open_seats() ? std::max(clients_ - 1, 0) : 0); }

  // From then on, ticks run while someone is prompted. Call this whenever that may have changed.
  void KeepPace(Instant now);
  void Ticked(Instant now);
  bool real_time() const { return clock_.tick_micros() != 0; }
  Micros UntilTick(Instant now) const;

  // These are about the seat's open prompt.
  Micros Spent(int seat, Instant at) const;
  std::optional<Micros> Allowance(int seat) const;
  std::optional<Micros> Bank(int seat) const;
  bool IsLate(int seat, Instant at) const;

  void Prefetch() const { __builtin_prefetch(seats_.data()); }

  // Nothing runs out before this. Instant::max() if nothing will.
  Instant NextCheck(Instant now) const;
  Expiry Check(Instant now) const;

 private:
  struct Presence {
    Dispatch dispatch;
    bool came = false;
    bool arrived = false;
    bool bot = false;
    std::optional<Instant> away_since;
  };

  // Each tick is reckoned from one start, so that no rounding adds up.
  struct Pace {
    Instant start;
    int64_t next_tick = 0;
  };

  bool limited() const { return clock_.move_micros() != 0 || clock_.bank_micros() != 0; }
  bool awaits_joins() const { return absent_ > 0 && clock_.join_micros() != 0; }
  bool open_seats() const { return match_.game().rules().open_seats.has_value(); }
  bool WaitsOnlyForTheAway() const;
  Instant NextTick() const;
  Instant TickDue() const { return pace_ ? NextTick() - kTimerSlack : Instant::max(); }
  Instant AnswersDue(Instant now) const;
  Instant AbandonedAt() const;

  const log::v1::Clock& clock_;
  const Match& match_;
  Micros abandon_after_;
  std::vector<Presence> seats_;
  int clients_;  // The seats that are not bots'.
  int absent_;   // Have never come.
  int away_;
  Instant joins_due_;
  Instant last_departure_;
  std::optional<Pace> pace_;
};

}  // namespace odeon::hosting
