#pragma once

#include <atomic>

#include "odeon/services/runner/task_pool.h"
#include "odeon/services/worlds/worlds.h"

namespace odeon::hosting {

// The Worlds service's domain, and the threads that do its long work and yield to those that play.
struct WorldWorks {
  WorldWorks(WorldLibrary& kept, const Catalogue& catalogue)
      : library(kept), worlds(kept, catalogue) {}

  // Cancels all work, and waits for it.
  void Stop() {
    stopping = true;
    making.Stop();
    viewing.Stop();
  }

  WorldLibrary& library;
  Worlds worlds;
  std::atomic<bool> stopping = false;
  // One thread, since reading a file may take 2 GiB.
  TaskPool making{1, TaskPool::Priority::kLow};
  // For paths, pictures and chunks.
  TaskPool viewing{2, TaskPool::Priority::kLow};
};

}  // namespace odeon::hosting
