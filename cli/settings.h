#pragma once

#include <absl/status/status.h>

#include <set>
#include <string>

#include "odeon/cli/usage.h"

namespace odeon::cli {

// Gives each flag that is not among `given` its value from the environment, or else from the TOML
// file at `path`, if that is not empty. Errors are InvalidArgument.
absl::Status ReadSettings(const Usage& usage, const std::set<std::string>& given,
                          const std::string& path);

}  // namespace odeon::cli
