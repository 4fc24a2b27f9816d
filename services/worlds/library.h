#pragma once

#include <absl/status/statusor.h>

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "odeon/services/runner/task_pool.h"
#include "odeon/services/worlds/storing.h"
#include "odeon/services/worlds/world_cache.h"
#include "odeon/services/worlds/world_index.h"
#include "odeon/storage/store.h"

namespace odeon::hosting {

// Names, keeps and loads a store's worlds. Safe on any thread; only what reads or writes the store
// blocks. It borrows all that it is given.
class WorldLibrary {
 public:
  struct Addition {
    std::string stem;
    std::string creator;  // The player whose share it counts against, if any.
    bool relists = true;  // Where it is there, and deleted.
    Cancelled cancelled;
    OnProgress on_progress;
  };

  WorldLibrary(Store& store, WorldCache& cache, const Limits& limits)
      : store_(store), cache_(cache), limits_(limits) {}

  // Call it once, first.
  absl::Status Open() { return ReadRecords(/*with_drafts=*/true); }
  // Learns what other nodes have added or deleted.
  absl::Status Refresh() { return ReadRecords(/*with_drafts=*/false); }

  // As WorldIndex does.
  absl::StatusOr<KeptWorld> Find(const std::string& word);
  std::vector<v1::StoredWorld> After(const std::string& name, int limit) const;
  bool empty() const;
  // For a GameCache.
  absl::StatusOr<GivenWorld> Give(const std::string& word);

  // Levels count from 0. These throw WorldError.
  std::shared_ptr<const World> Load(const KeptWorld& world, int level, const Cancelled& cancelled,
                                    const OnProgress& on_progress = nullptr);
  v1::Level MeasuresOf(const KeptWorld& world, int level);
  std::optional<PartPosition> PartsOf(const KeptWorld& world, PartPosition from,
                                      const std::function<bool(v1::WorldPart)>& visit);

  // Stores nothing if it has those levels. Nothing shows until all is stored.
  absl::StatusOr<v1::StoredWorld> Add(const Levels& levels, const Addition& addition);
  absl::StatusOr<v1::StoredWorld> Delete(const std::string& word);

  // To be held from before a world is found for new matches until they are committed.
  std::shared_ptr<const void> Lease();

  // The rest is for the sweeper.

  // For each world that has been deleted, how often it has been found.
  std::map<std::string, uint64_t> Deleted() const;
  // The digests of those that have been found at all.
  std::vector<std::string> Found() const;
  // It expires once all leases that were given before the call have.
  std::weak_ptr<const void> EndLeases();
  // Makes a deleted world a draft, unless it has been found more often by now.
  absl::Status Reclaim(const std::string& digest, uint64_t finds);
  // Deletes a few rows of the drafts that nobody will finish. False once none is left.
  absl::StatusOr<bool> EraseDrafts();

 private:
  absl::Status ReadRecords(bool with_drafts);
  absl::Status CheckCount(const std::string& creator) const;
  absl::Status Fill(KeptWorld& draft, const Levels& levels, const Addition& addition);
  // These three need `change_mutex_`.
  absl::StatusOr<v1::StoredWorld> AddAgain(KeptWorld known, const Addition& addition);
  absl::StatusOr<v1::StoredWorld> List(KeptWorld world, const Addition& addition);
  absl::StatusOr<v1::StoredWorld> Save(const KeptWorld& world);
  absl::Status Write(const std::function<absl::Status(WorldStore&)>& write);

  Store& store_;
  WorldCache& cache_;
  const Limits& limits_;
  // Held while a record changes, first in the store and then in the index.
  std::mutex change_mutex_;
  mutable std::mutex mutex_;
  WorldIndex index_;
  std::map<std::string, uint64_t> finds_;
  std::vector<int64_t> drafts_;
  std::mutex lease_mutex_;  // Apart, since gRPC's threads take it.
  std::shared_ptr<const void> lease_ = std::make_shared<const char>();
  // Matches wait for whoever writes to the store, which so must be no thread that yields to others.
  TaskPool writer_{1};
};

}  // namespace odeon::hosting
