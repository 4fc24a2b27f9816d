#include "odeon/storage/sqlite/backup.h"

#include <absl/cleanup/cleanup.h>
#include <absl/strings/str_cat.h>
#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <string>
#include <system_error>

#include "odeon/storage/sqlite/connection.h"
#include "odeon/storage/sqlite/deleting.h"

namespace odeon::sqlite {
namespace {

namespace fs = std::filesystem;

constexpr size_t kPartBytes = size_t{1} << 20U;
// For the matches that go on meanwhile.
constexpr int64_t kSpareBytes = int64_t{32} << 20U;

std::string CopyOf(const fs::path& file) { return file.string() + "-backup"; }

absl::Status CopyError(const fs::path& file) {
  return absl::UnavailableError(CopyOf(file) + ": " + std::generic_category().message(errno));
}

}  // namespace

void ClearBackup(const fs::path& file) {
  for (const char* suffix : {"", "-journal"}) unlink((CopyOf(file) + suffix).c_str());
}

absl::Status Backup(const fs::path& file, const std::function<bool(std::string_view)>& write) {
  Connection reader(file, Connection::Access::kRead);
  const int64_t needed = UsedBytes(reader) + kSpareBytes;
  if (std::error_code error; std::cmp_less(fs::space(file, error).available, needed)) {
    return absl::ResourceExhaustedError(absl::StrCat(
        "a backup needs ", needed >> 20U, " MiB free on the server's disk while it is made"));
  }
  // SQLite would create it readable by all.
  const int copy = open(CopyOf(file).c_str(), O_RDONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  if (copy < 0) return CopyError(file);
  const absl::Cleanup tidy = [&] {
    close(copy);
    ClearBackup(file);
  };
  reader.InterruptUnless([&] { return write(""); });
  reader.Run("VACUUM INTO CAST(? AS TEXT)", CopyOf(file));

  std::string part(kPartBytes, '\0');
  while (true) {
    const ssize_t size = read(copy, part.data(), part.size());
    if (size <= 0) return size == 0 ? absl::OkStatus() : CopyError(file);
    if (!write({part.data(), static_cast<size_t>(size)})) return absl::CancelledError();
  }
}

}  // namespace odeon::sqlite
