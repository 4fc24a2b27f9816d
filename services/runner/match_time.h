#pragma once

#include <cstddef>
#include <functional>
#include <mutex>
#include <vector>

#include "odeon/services/runner/instant.h"

namespace odeon::hosting {

// The time that clocks run on. It follows the monotonic clock, but stands still while the server is
// stalled, so that a slow disk or a starved process costs no seat its time.
//
// Each of the server's threads says when it will next be heard from. While one is overdue by more
// than kGrace, time stands still. Safe on any thread.
class MatchTime {
 public:
  static constexpr Micros kGrace{50'000};
  // While clocks run, a worker is heard from this often, so that a stalled process is noticed.
  static constexpr Micros kTick{50'000};

  explicit MatchTime(size_t threads, std::function<Instant()> steady = SteadyNow);

  Instant Now();
  // These give Now(). A thread that is starting on some work is due at once.
  Instant ExpectWithin(size_t thread, Micros wait);
  Instant Excuse(size_t thread);

 private:
  void Settle();

  std::function<Instant()> steady_;
  std::mutex mutex_;
  std::vector<Instant> stalls_at_;  // By thread, on the monotonic clock.
  Instant settled_at_;
  Instant now_;
};

}  // namespace odeon::hosting
