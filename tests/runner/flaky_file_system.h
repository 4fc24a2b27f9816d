#pragma once

#include <memory>

#include "odeon/storage/sqlite/sqlite_store.h"
#include "runner/simulation/disk.h"

namespace odeon::simulation {

// The real SQLite store, on a VFS whose power can fail. Of the writes since a file's last sync, any
// may then be lost. There is one such disk at a time, for one thread.
std::unique_ptr<Disk> MakeSqliteDisk(Sync sync);

}  // namespace odeon::simulation
