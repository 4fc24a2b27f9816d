#pragma once

#include <absl/status/statusor.h>

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "odeon/cli/entrants/stable.h"

namespace odeon::cli {

// An entrant's command, with all that it leaves open settled. Its paths are real ones.
struct Launch {
  std::filesystem::path folder;
  // They begin with the program's full path. Only its last part may be a link, which a virtual
  // environment of Python's goes by.
  std::vector<std::string> words;
  std::map<std::string, std::string> environment;  // All of it.
  int64_t memory_bytes = 0;
  // The files and folders that its words name, with the program first.
  std::vector<std::filesystem::path> named;
  // The folders in which its environment has it look for programs and libraries.
  std::vector<std::filesystem::path> searched;
};

// Absolute, and without links, dots or a final slash. It need not exist. Empty is the current one.
std::filesystem::path RealPath(const std::filesystem::path& path);

// An error is FailedPrecondition, and does not name the entrant.
absl::StatusOr<Launch> LaunchOf(const EntrantCommand& command, const StableOptions& options);

}  // namespace odeon::cli
