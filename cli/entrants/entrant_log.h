#pragma once

#include <absl/status/status.h>

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

#include "odeon/cli/spawning.h"

namespace odeon::cli {

// The latest of what an entrant has written, in two files that only their owner can read. What the
// disk does not take is lost, and the entrant goes on. One thread at a time may use it.
class EntrantLog {
 public:
  static constexpr int64_t kHalfBytes = int64_t{1} << 20U;

  explicit EntrantLog(std::filesystem::path path) : path_(std::move(path)) {}

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path older_path() const { return path_.string() + ".1"; }

  // Makes its folder if need be, and adds to what is there.
  absl::Status Open();
  // The entrant's own bytes.
  void Write(std::string_view output);
  // A line that is marked as Odeon's, with the time.
  void Remark(std::string_view text);
  // Of the output since the last remark, without blanks around it: short and printable.
  std::string LastLine() const;

 private:
  void Append(std::string_view bytes);

  std::filesystem::path path_;
  Descriptor file_;
  int64_t size_ = 0;
  std::string line_;       // The start of the one that is being written.
  std::string last_line_;  // The same of the latest that has ended and is not blank.
};

}  // namespace odeon::cli
