#include "odeon/sdk/cpp/backoff.h"

#include <algorithm>
#include <condition_variable>
#include <mutex>

#include "odeon/engine/chance.h"

namespace odeon::sdk {

std::optional<Instant> Backoff::Next(Instant now) {
  pause_ = first_failure_ ? std::min(2 * pause_, kLongestPause) : kFirstPause;
  if (!first_failure_) first_failure_ = now;
  // In milliseconds, since a patience of milliseconds::max() overflows any finer unit.
  const auto waited = std::chrono::floor<std::chrono::milliseconds>(now - *first_failure_);
  if (waited >= patience_) return std::nullopt;
  const std::chrono::milliseconds jitter = pause_ * RandomSeed()[0] / 512;
  return now + std::min(pause_ - jitter, patience_ - waited);
}

bool Backoff::Wait(const std::stop_token& stop) {
  const std::optional<Instant> next = Next(Now());
  if (!next) return false;
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_until(lock, stop, *next, [] { return false; });
  return !stop.stop_requested();
}

}  // namespace odeon::sdk
