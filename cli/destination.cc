#include "odeon/cli/destination.h"

#include <absl/strings/ascii.h>
#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>

namespace odeon::cli {

namespace fs = std::filesystem;

absl::StatusOr<std::unique_ptr<Destination>> Destination::Open(const std::string& path, mode_t mode,
                                                               Output& output, bool is_json) {
  auto opened = std::make_unique<Destination>(output);
  if (path.empty() || path == "-") {
    if (is_json || !output.json()) return opened;
    return absl::InvalidArgumentError("this file is not JSON; name a file, or leave --json out");
  }
  const std::string ending = absl::AsciiStrToLower(fs::path(path).extension().string());
  if (ending == ".xlsx" || ending == ".xls" || ending == ".ods") {
    return absl::InvalidArgumentError(
        path + ": no command writes a workbook; spreadsheets open a table that ends in .csv");
  }
  std::error_code ignored;
  const bool special = fs::exists(path, ignored) && !fs::is_regular_file(path, ignored);
  // A link stays one.
  opened->path_ =
      !special && fs::exists(path, ignored) ? fs::canonical(path, ignored).string() : path;
  if (fs::exists(opened->path_ + "-wal", ignored)) {
    return absl::FailedPreconditionError(path + " is a database that is in use; name another file");
  }
  const std::string draft = opened->path_ + ".part-" + std::to_string(getpid());
  const int descriptor = special
                             ? open(path.c_str(), O_WRONLY | O_CLOEXEC)
                             : open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
  if (descriptor < 0) return opened->Failure();
  if (!special) opened->draft_ = draft;
  opened->file_ = fdopen(descriptor, "wb");
  if (opened->file_ == nullptr) return opened->Failure();
  return opened;
}

Destination::~Destination() {
  if (file_ != nullptr) std::fclose(file_);
  if (!draft_.empty()) unlink(draft_.c_str());
}

absl::Status Destination::Failure() const {
  return absl::FailedPreconditionError("cannot write " + path_ + ": " +
                                       std::generic_category().message(errno));
}

absl::Status Destination::Write(std::string_view bytes) {
  bytes_ += bytes.size();
  if (is_standard_output()) {
    output_.Pass(bytes);
    return absl::OkStatus();
  }
  return std::fwrite(bytes.data(), 1, bytes.size(), file_) == bytes.size() ? absl::OkStatus()
                                                                           : Failure();
}

absl::Status Destination::Finish() {
  if (is_standard_output()) return absl::OkStatus();
  if (std::fflush(file_) != 0) return Failure();
  if (draft_.empty()) return absl::OkStatus();
  if (fsync(fileno(file_)) != 0 || rename(draft_.c_str(), path_.c_str()) != 0) return Failure();
  draft_.clear();
  // The new name is in the folder, which some file systems cannot sync.
  if (const int folder = open(fs::absolute(path_).parent_path().c_str(), O_RDONLY | O_CLOEXEC);
      folder >= 0) {
    fsync(folder);
    close(folder);
  }
  return absl::OkStatus();
}

}  // namespace odeon::cli
