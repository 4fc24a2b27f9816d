#pragma once

#include <absl/status/statusor.h>

#include <fstream>
#include <string>

namespace odeon::cli {

// An error names the file and the cause.
absl::StatusOr<std::ifstream> OpenFile(const std::string& path);
// All of a file of at most a MiB.
absl::StatusOr<std::string> ReadSmallFile(const std::string& path);

}  // namespace odeon::cli
