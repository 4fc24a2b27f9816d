#include "odeon/cli/input_file.h"

#include <cerrno>
#include <system_error>

namespace odeon::cli {

absl::StatusOr<std::ifstream> OpenFile(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  // A folder opens, and fails only when it is read.
  if (file) file.peek();
  if (!file.fail()) return file;
  return absl::FailedPreconditionError("cannot read " + path + ": " +
                                       std::generic_category().message(errno));
}

absl::StatusOr<std::string> ReadSmallFile(const std::string& path) {
  constexpr size_t kMaxBytes = size_t{1} << 20U;
  absl::StatusOr<std::ifstream> file = OpenFile(path);
  if (!file.ok()) return file.status();
  std::string text(kMaxBytes + 1, '\0');
  text.resize(file->read(text.data(), std::ssize(text)).gcount());
  if (text.size() > kMaxBytes) return absl::FailedPreconditionError(path + " is over 1 MiB");
  return text;
}

}  // namespace odeon::cli
