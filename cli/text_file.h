#pragma once

#include <absl/status/statusor.h>

#include <string>

namespace odeon::cli {

// All of a file of at most a MiB. An error names the file and the cause.
absl::StatusOr<std::string> ReadSmallFile(const std::string& path);

}  // namespace odeon::cli
