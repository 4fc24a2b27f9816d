#pragma once

#include <absl/status/statusor.h>
#include <sys/types.h>

#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

#include "odeon/cli/output.h"

namespace odeon::cli {

// Where a command writes a file. One with a name appears whole and synced, or not at all.
class Destination {
 public:
  // An empty path and "-" are standard output, which under --json is only for a file that
  // `is_json`. A new file gets `mode`, less the umask.
  static absl::StatusOr<std::unique_ptr<Destination>> Open(const std::string& path, mode_t mode,
                                                           Output& output, bool is_json = false);

  explicit Destination(Output& output) : output_(output) {}
  Destination(const Destination&) = delete;
  Destination& operator=(const Destination&) = delete;
  ~Destination();

  bool is_standard_output() const { return path_.empty(); }
  uint64_t bytes() const { return bytes_; }

  absl::Status Write(std::string_view bytes);
  absl::Status Finish();

 private:
  absl::Status Failure() const;

  Output& output_;
  std::string path_;
  std::string draft_;  // Empty for a device or a pipe, and once it has been renamed.
  FILE* file_ = nullptr;
  uint64_t bytes_ = 0;
};

}  // namespace odeon::cli
