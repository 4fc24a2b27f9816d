#pragma once

#include <condition_variable>
#include <cstdint>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "odeon/services/runner/budget.h"
#include "odeon/worlds/world.h"

namespace odeon::hosting {

// Told that so many bytes of so many are done. It may be empty.
using OnProgress = std::function<void(int64_t done, int64_t total)>;

// Holds each level that anyone holds, once, and as many recent ones as there is room for. Safe on
// any thread. It borrows the limits and the budget.
class WorldCache {
 public:
  using Key = std::pair<std::string, int>;  // A world's digest, and a level.

  // What a load is given.
  struct Loading {
    // To be called once, with the level's size, before that memory is taken. Throws WorldError.
    std::function<void(int64_t bytes)> reserve;
    // True once all who wait for the level have given up.
    Cancelled cancelled;
    OnProgress report;
  };
  using Load = std::function<std::shared_ptr<const World>(const Loading&)>;

  // `on_size` is told the bytes that it holds.
  WorldCache(const Limits& limits, Budget& budget, std::function<void(int64_t)> on_size)
      : limits_(limits), budget_(budget), on_size_(std::move(on_size)) {}

  // Runs `load`, unless the level is here or another thread is loading it. `cancelled` may be asked
  // on that thread. Throws WorldError.
  std::shared_ptr<const World> Get(const Key& key, const Load& load, const Cancelled& cancelled,
                                   const OnProgress& on_progress = nullptr);

  // Gives up levels that nobody holds while over three quarters of the memory budget is taken.
  void Shed();

  // While it is lenient it refuses no level, for matches that were admitted before a restart.
  void SetLenient(bool lenient);

 private:
  struct Entry {
    std::shared_ptr<const World> world;
    int64_t bytes = 0;
    std::list<Key>::iterator recency;  // Valid with a world.
    bool loading = false;
    int64_t done = 0;
    int64_t total = 0;
    std::list<const Cancelled*> waiting;
  };

  void Fill(const Key& key, Entry& entry, const Load& load, const OnProgress& on_progress);
  void Reserve(Entry& entry, int64_t bytes);
  // Gives what it has evicted, to be freed without the lock.
  std::vector<std::shared_ptr<const World>> EvictWhile(const std::function<bool()>& is_tight);
  void Resize(Entry& entry, int64_t bytes);

  const Limits& limits_;
  Budget& budget_;
  const std::function<void(int64_t)> on_size_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::map<Key, Entry> entries_;
  std::list<Key> by_recency_;  // The latest is last.
  int64_t bytes_ = 0;
  bool lenient_ = false;
};

}  // namespace odeon::hosting
