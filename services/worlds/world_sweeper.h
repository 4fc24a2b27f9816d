#pragma once

#include <set>
#include <string>
#include <thread>

#include "odeon/services/runner/runner.h"
#include "odeon/services/worlds/library.h"

namespace odeon::hosting {

// Reclaims drafts, and deleted worlds that no match was played in, on a thread of its own, and has
// the cache shed. Make it once the runner has resumed its matches and before any call is served,
// and destroy it after the runner has stopped. Without a runner it leaves deleted worlds, which
// another node may be about to play in.
class WorldSweeper {
 public:
  WorldSweeper(WorldLibrary& library, WorldCache& cache, Store& store, Runner* runner);

 private:
  void Run(const std::stop_token& stop);
  absl::Status SpareUnresumed();
  absl::Status ReclaimDeleted(const std::stop_token& stop);
  absl::StatusOr<std::set<std::string>> WorldsOfLiveMatches();

  WorldLibrary& library_;
  WorldCache& cache_;
  Store& store_;
  Runner* runner_;
  std::set<std::string> spared_;
  std::jthread thread_;
};

}  // namespace odeon::hosting
