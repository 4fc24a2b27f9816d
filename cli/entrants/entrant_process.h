#pragma once

#include <absl/status/statusor.h>

#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

#include "odeon/cli/entrants/file_access.h"
#include "odeon/cli/entrants/launch.h"

namespace odeon::cli {

// Runs a command once, in a sandbox if there are rules for one, until it ends or is to stop. Its
// processes are then killed, as they are if this one dies. `take` is given its output and errors.
// Returns how it ended, as in "exited with status 3", or "was stopped".
absl::StatusOr<std::string> RunEntrant(const Launch& launch,
                                       const std::optional<AccessRules>& rules,
                                       const std::function<void(std::string_view)>& take,
                                       const std::stop_token& stop);

}  // namespace odeon::cli
