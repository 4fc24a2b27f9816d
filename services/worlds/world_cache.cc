#include "odeon/services/worlds/world_cache.h"

#include <absl/cleanup/cleanup.h>
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <vector>

#include "odeon/services/worlds/world_text.h"

namespace odeon::hosting {
namespace {

// Cancellation can only be asked for.
constexpr std::chrono::milliseconds kAskingInterval(20);

}  // namespace

std::shared_ptr<const World> WorldCache::Get(const Key& key, const Load& load,
                                             const Cancelled& cancelled,
                                             const OnProgress& on_progress) {
  std::unique_lock lock(mutex_);
  Entry& entry = entries_[key];
  const auto place = entry.waiting.insert(entry.waiting.end(), &cancelled);
  const absl::Cleanup leave = [&] {
    if (!lock) lock.lock();
    entry.waiting.erase(place);
    if (!entry.world && entry.waiting.empty()) entries_.erase(key);
  };
  // After a load that failed, the next who waits tries for itself.
  while (!entry.world) {
    ThrowIf(cancelled);
    const bool loads = !std::exchange(entry.loading, true);
    if (!loads) changed_.wait_for(lock, kAskingInterval);
    const auto [done, total] = std::pair(entry.done, entry.total);
    lock.unlock();
    if (loads) Fill(key, entry, load, on_progress);
    if (!loads && on_progress && total > 0) on_progress(done, total);
    lock.lock();
  }
  by_recency_.splice(by_recency_.end(), by_recency_, entry.recency);
  return entry.world;
}

void WorldCache::Fill(const Key& key, Entry& entry, const Load& load,
                      const OnProgress& on_progress) {
  std::shared_ptr<const World> world;
  const absl::Cleanup finish = [&] {
    const std::scoped_lock lock(mutex_);
    Resize(entry, world ? world->bytes() : 0);
    if (world) entry.recency = by_recency_.insert(by_recency_.end(), key);
    entry.world = std::move(world);
    entry.loading = false;
    changed_.notify_all();
  };
  const auto abandoned = [&] {
    const std::scoped_lock lock(mutex_);
    return std::ranges::all_of(entry.waiting, [](auto* asked) { return *asked && (*asked)(); });
  };
  const auto report = [&](int64_t done, int64_t total) {
    if (on_progress) on_progress(done, total);
    const std::scoped_lock lock(mutex_);
    entry.done = done;
    entry.total = total;
  };
  world = load({[&](int64_t bytes) { Reserve(entry, bytes); }, abandoned, report});
}

void WorldCache::Reserve(Entry& entry, int64_t bytes) {
  std::vector<std::shared_ptr<const World>> evicted;
  const std::scoped_lock lock(mutex_);
  const int64_t limit = limits_.WorldCacheBytes();
  const auto over_cache = [&] { return bytes_ + bytes > limit; };
  const auto over_budget = [&] { return budget_.bytes() + bytes > limits_.memory_bytes; };
  if (bytes <= limit) evicted = EvictWhile([&] { return over_cache() || over_budget(); });
  if (!lenient_ && (over_cache() || over_budget())) {
    throw WorldError(fmt::format("a level of {} MiB would pass the server's {} of {} MiB",
                                 (bytes + kMiB - 1) / kMiB,
                                 over_cache() ? "world cache" : "memory budget",
                                 (over_cache() ? limit : limits_.memory_bytes) / kMiB));
  }
  Resize(entry, bytes);
}

void WorldCache::Shed() {
  std::unique_lock lock(mutex_);
  const auto evicted = EvictWhile([&] { return budget_.bytes() > limits_.memory_bytes / 4 * 3; });
  lock.unlock();
}

std::vector<std::shared_ptr<const World>> WorldCache::EvictWhile(
    const std::function<bool()>& is_tight) {
  std::vector<std::shared_ptr<const World>> evicted;
  for (size_t left = by_recency_.size(); left > 0 && is_tight(); --left) {
    const auto oldest = entries_.find(by_recency_.front());
    if (oldest->second.world.use_count() > 1 || !oldest->second.waiting.empty()) {
      by_recency_.splice(by_recency_.end(), by_recency_, by_recency_.begin());
      continue;
    }
    Resize(oldest->second, 0);
    evicted.push_back(std::move(oldest->second.world));
    entries_.erase(oldest);
    by_recency_.pop_front();
  }
  return evicted;
}

void WorldCache::Resize(Entry& entry, int64_t bytes) {
  const int64_t growth = bytes - std::exchange(entry.bytes, bytes);
  budget_.Charge(growth);
  bytes_ += growth;
  if (on_size_) on_size_(bytes_);
}

void WorldCache::SetLenient(bool lenient) {
  const std::scoped_lock lock(mutex_);
  lenient_ = lenient;
}

}  // namespace odeon::hosting
