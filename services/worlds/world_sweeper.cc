#include "odeon/services/worlds/world_sweeper.h"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <utility>

#include "odeon/services/runner/awaiting.h"

namespace odeon::hosting {
namespace {

constexpr Micros kRest(500'000);
// Between two batches, so that commits get their turn.
constexpr Micros kBreath(1'000);
// Listing live matches takes the workers' time, of which it gets one part in this many.
constexpr int kRestPerWork = 50;

// False once it is to stop.
bool Pause(const std::stop_token& stop, Micros time) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, stop, time, [] { return false; });
  return !stop.stop_requested();
}

}  // namespace

WorldSweeper::WorldSweeper(WorldLibrary& library, WorldCache& cache, Store& store, Runner* runner)
    : library_(library), cache_(cache), store_(store), runner_(runner) {
  for (std::string& digest : library_.Found()) spared_.insert(std::move(digest));
  thread_ = std::jthread([this](const std::stop_token& stop) { Run(stop); });
}

void WorldSweeper::Run(const std::stop_token& stop) {
  if (runner_ != nullptr && !SpareUnresumed().ok()) return;
  bool worked = true;
  for (Micros rest = kBreath; Pause(stop, rest);) {
    cache_.Shed();
    const absl::StatusOr<bool> more = library_.EraseDrafts();
    rest = kBreath;
    if (more.value_or(false)) continue;
    const Instant start = SteadyNow();
    const absl::Status status = more.ok() ? ReclaimDeleted(stop) : more.status();
    const auto work = std::chrono::duration_cast<Micros>(SteadyNow() - start);
    rest = std::clamp(kRestPerWork * work, kRest, 20 * kRest);
    if (std::exchange(worked, status.ok()) && !status.ok() && status != Reply::Stopping()) {
      spdlog::error("cannot reclaim deleted worlds: {}", std::string(status.message()));
    }
  }
}

// A match whose game this program lacks stays in the store, for a program that has it.
absl::Status WorldSweeper::SpareUnresumed() {
  if (spared_.empty()) return absl::OkStatus();
  const absl::StatusOr<std::set<std::string>> live = WorldsOfLiveMatches();
  if (live.ok()) std::erase_if(spared_, [&](const auto& each) { return live->contains(each); });
  return live.status();
}

// A match passes from a lease to the runner and from there to the store, so they are asked in that
// order. One that comes later has to find its world, which Reclaim() notices.
absl::Status WorldSweeper::ReclaimDeleted(const std::stop_token& stop) {
  if (runner_ == nullptr) return absl::OkStatus();
  std::map<std::string, uint64_t> deleted = library_.Deleted();
  const auto is_kept = [&](const auto& each) {
    return spared_.contains(each.first) || store_.worlds().WasPlayedIn(each.first).value_or(true);
  };
  std::erase_if(deleted, is_kept);
  if (deleted.empty()) return absl::OkStatus();
  for (const std::weak_ptr<const void> leases = library_.EndLeases(); !leases.expired();) {
    if (!Pause(stop, 10 * kBreath)) return absl::OkStatus();
  }
  const absl::StatusOr<std::set<std::string>> live = WorldsOfLiveMatches();
  if (!live.ok()) return live.status();
  for (const auto& each : deleted) {
    if (live->contains(each.first) || is_kept(each)) continue;
    if (absl::Status status = library_.Reclaim(each.first, each.second); !status.ok())
      return status;
  }
  return absl::OkStatus();
}

absl::StatusOr<std::set<std::string>> WorldSweeper::WorldsOfLiveMatches() {
  std::set<std::string> digests;
  for (MatchId after;;) {
    std::map<MatchId, v1::Match> matches;
    absl::Status status = Await([&](Reply reply) {
      runner_->List(after, Limits::kItemsInPage, matches, std::move(reply));
    });
    if (!status.ok()) return status;
    int count = 0;
    for (const auto& [id, match] : matches) {
      if (count++ == Limits::kItemsInPage) break;
      digests.insert(match.world());
      after = id;
    }
    if (count < Limits::kItemsInPage) return digests;
  }
}

}  // namespace odeon::hosting
