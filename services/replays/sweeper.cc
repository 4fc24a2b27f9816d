#include "odeon/services/replays/sweeper.h"

#include <spdlog/spdlog.h>

#include <condition_variable>
#include <mutex>
#include <utility>

#include "odeon/services/runner/instant.h"

namespace odeon::hosting {
namespace {

constexpr std::chrono::milliseconds kRest(500);
// Between two batches, so that commits get their turn.
constexpr std::chrono::milliseconds kBreath(1);

void Sweep(const std::stop_token& stop, Store& store, Retention retention) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  for (bool worked = true; !stop.stop_requested();) {
    const absl::StatusOr<bool> more = store.Expire(retention, UnixMillisNow());
    if (std::exchange(worked, more.ok()) && !more.ok()) {
      spdlog::error("cannot delete old replays: {}", std::string(more.status().message()));
    }
    std::condition_variable_any().wait_for(lock, stop, more.value_or(false) ? kBreath : kRest,
                                           [] { return false; });
  }
}

}  // namespace

Sweeper::Sweeper(Store& store, Retention retention) {
  if (retention.max_age_millis == 0 && retention.max_bytes == 0) return;
  thread_ = std::jthread(Sweep, std::ref(store), retention);
}

}  // namespace odeon::hosting
