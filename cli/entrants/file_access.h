#pragma once

// Which files each entrant sees. docs/entrants.md gives the rules.

#include <absl/status/statusor.h>

#include <filesystem>
#include <map>
#include <span>
#include <vector>

#include "odeon/cli/entrants/launch.h"

namespace odeon::cli {

enum class Access {
  kRead,
  kHidden,
  // These are the sandbox's own, in place of the machine's.
  kScratch,
  kDevices,
  kProcesses,
};

// Each holds for all under its path that has no rule of its own. The root has one.
using AccessRules = std::map<std::filesystem::path, Access>;

Access AccessTo(const AccessRules& rules, std::filesystem::path path);

// Those of a program that has no files of its own.
AccessRules PlainRules();

class FileAccess {
 public:
  // It borrows the launches.
  FileAccess(std::span<const Launch> launches, const StableOptions& options);

  // For one of the launches. It is an error if they hide its folder or its program.
  absl::StatusOr<AccessRules> RulesFor(size_t entrant) const;

 private:
  using Path = std::filesystem::path;

  bool HasOwnFolder(const Launch& launch) const;
  // What is its own by being named in its command.
  std::vector<Path> ClaimsOf(const Launch& launch) const;
  // Whether an entrant whose command does not name `named` needs anything in the folder.
  bool OthersUse(const Path& folder, const Path& named) const;

  std::span<const Launch> launches_;
  Path home_;  // The tournament's folder.
  std::vector<Path> hidden_;
  std::vector<Path> shown_;
  std::vector<std::vector<Path>> claims_;
};

}  // namespace odeon::cli
