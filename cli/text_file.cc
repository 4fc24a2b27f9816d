#include "odeon/cli/text_file.h"

#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

namespace odeon::cli {

absl::StatusOr<std::string> ReadSmallFile(const std::string& path) {
  constexpr size_t kMaxBytes = size_t{1} << 20U;
  const std::unique_ptr<FILE, int (*)(FILE*)> file(std::fopen(path.c_str(), "rbe"), std::fclose);
  std::string text(kMaxBytes + 1, '\0');
  if (file) text.resize(std::fread(text.data(), 1, text.size(), file.get()));
  if (!file || std::ferror(file.get()) != 0) {
    return absl::FailedPreconditionError("cannot read " + path + ": " +
                                         std::generic_category().message(errno));
  }
  if (text.size() > kMaxBytes) return absl::FailedPreconditionError(path + " is over 1 MiB");
  return text;
}

}  // namespace odeon::cli
