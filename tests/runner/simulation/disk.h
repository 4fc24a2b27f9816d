#pragma once

#include <cstdint>
#include <memory>

#include "odeon/storage/store.h"

namespace odeon::simulation {

// A store whose power can fail.
class Disk {
 public:
  virtual ~Disk() = default;

  // Good until the next PowerCut().
  virtual Store& store() = 0;
  // The power fails at some point of the next commit, or just after it.
  virtual void Doom(uint64_t noise) = 0;
  // Forgets some or all of what was not synced, and opens the store again.
  virtual void PowerCut(uint64_t noise) = 0;
};

std::unique_ptr<Disk> MakeMemoryDisk();

}  // namespace odeon::simulation
