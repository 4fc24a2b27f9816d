#include "odeon/cli/entrants/entrant_log.h"

#include <absl/strings/ascii.h>
#include <absl/time/clock.h>
#include <absl/time/time.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "odeon/cli/printable.h"

namespace odeon::cli {
namespace {

constexpr size_t kKeptLineBytes = 1024;
constexpr size_t kShownLineBytes = 200;

bool IsAllSpace(const std::string& line) { return std::ranges::all_of(line, absl::ascii_isspace); }

}  // namespace

absl::Status EntrantLog::Open() {
  std::error_code error;
  std::filesystem::create_directories(path_.parent_path(), error);
  if (!error) {
    file_.Reset(open(path_.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600));
    if (file_.get() < 0) error.assign(errno, std::generic_category());
  }
  if (error) {
    return absl::FailedPreconditionError(
        fmt::format("cannot write its log {}: {}", PrintableLine(path_.string()), error.message()));
  }
  size_ = std::max<int64_t>(lseek(file_.get(), 0, SEEK_END), 0);
  return absl::OkStatus();
}

void EntrantLog::Write(std::string_view output) {
  Append(output);
  for (const char byte : output) {
    if (byte == '\n') {
      if (!IsAllSpace(line_)) last_line_.swap(line_);
      line_.clear();
    } else if (line_.size() < kKeptLineBytes) {
      line_ += byte;
    }
  }
}

void EntrantLog::Remark(std::string_view text) {
  Append(fmt::format("{}[odeon {}] {}\n", line_.empty() ? "" : "\n",
                     absl::FormatTime("%Y-%m-%dT%H:%M:%SZ", absl::Now(), absl::UTCTimeZone()),
                     text));
  line_.clear();
  last_line_.clear();
}

std::string EntrantLog::LastLine() const {
  const std::string line(absl::StripAsciiWhitespace(IsAllSpace(line_) ? last_line_ : line_));
  return Shortened(PrintableLine(line), kShownLineBytes);
}

void EntrantLog::Append(std::string_view bytes) {
  if (size_ + std::ssize(bytes) > kHalfBytes) {
    std::error_code ignored;
    std::filesystem::rename(path_, older_path(), ignored);
    if (!Open().ok() || size_ + std::ssize(bytes) > kHalfBytes) return;
  }
  size_ += std::max<ssize_t>(write(file_.get(), bytes.data(), bytes.size()), 0);
}

}  // namespace odeon::cli
