#pragma once

#include <absl/status/statusor.h>

#include <string>
#include <vector>

#include "odeon/cli/entrants/file_access.h"
#include "odeon/cli/entrants/launch.h"

namespace odeon::cli {

struct Sandbox {
  std::string program;  // bubblewrap.
  // They hold the entrant's token, so they must not go on a command line.
  std::vector<std::string> options;
};

// It lists folders, and so is for one start. It is an error if something cannot be hidden.
absl::StatusOr<Sandbox> SandboxFor(const Launch& launch, const AccessRules& rules);

}  // namespace odeon::cli
