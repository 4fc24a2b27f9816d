#pragma once

#include <absl/status/statusor.h>

#include <filesystem>
#include <memory>

#include "odeon/storage/store.h"

namespace odeon {

// What a commit that has returned survives.
enum class Sync {
  kFull,     // A power cut.
  kProcess,  // The death of this process. A power cut may undo the last commits, each as a whole.
};

// Opens the store in `file`, which is created if its folder exists, and migrated if it is older. It
// is made readable by its owner alone. The caller sees to it that no other store has it open.
//
// A file that is newer or another program's (FailedPrecondition) or damaged (DataLoss) is left as
// it is. An error's message is one line for a user, and names the file.
absl::StatusOr<std::unique_ptr<Store>> OpenSqliteStore(const std::filesystem::path& file,
                                                       Sync sync);

}  // namespace odeon
