#include "odeon/services/runner/match_time.h"

#include <algorithm>
#include <utility>

namespace odeon::hosting {

MatchTime::MatchTime(size_t threads, std::function<Instant()> steady)
    : steady_(std::move(steady)),
      stalls_at_(threads, Instant::max()),
      settled_at_(steady_()),
      now_(settled_at_) {}

void MatchTime::Settle() {
  const Instant steady = steady_();
  const Instant ran_until = std::min(steady, std::ranges::min(stalls_at_));
  if (ran_until > settled_at_) now_ += ran_until - settled_at_;
  settled_at_ = steady;
}

Instant MatchTime::Now() {
  const std::scoped_lock lock(mutex_);
  Settle();
  return now_;
}

Instant MatchTime::ExpectWithin(size_t thread, Micros wait) {
  const std::scoped_lock lock(mutex_);
  Settle();
  stalls_at_[thread] = settled_at_ + wait + kGrace;
  return now_;
}

Instant MatchTime::Excuse(size_t thread) {
  const std::scoped_lock lock(mutex_);
  Settle();
  stalls_at_[thread] = Instant::max();
  return now_;
}

}  // namespace odeon::hosting
