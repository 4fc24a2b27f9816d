#include "odeon/cli/data_folder.h"

#include <absl/strings/ascii.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <random>
#include <string_view>
#include <system_error>

#include "odeon/cli/input_file.h"
#include "odeon/services/players/tokens.h"

namespace odeon::cli {
namespace {

namespace fs = std::filesystem;

constexpr mode_t kOwnerOnly = S_IRUSR | S_IWUSR;
constexpr std::string_view kAddressFile = "address";
constexpr std::string_view kTokenFile = "admin-token";
constexpr size_t kLeastTokenBytes = 16;

absl::Status Unusable(const fs::path& folder, const std::error_code& error) {
  return absl::FailedPreconditionError(
      fmt::format("cannot use {} as the data folder: {}; name another with --data", folder.string(),
                  error.message()));
}

std::error_code LastError() { return {errno, std::generic_category()}; }

// The XDG specification has relative paths ignored.
std::optional<fs::path> AbsolutePathIn(const char* variable) {
  const char* value = std::getenv(variable);
  if (value == nullptr || value[0] != '/') return std::nullopt;
  return value;
}

absl::StatusOr<fs::path> DefaultFolder() {
  if (const auto data_home = AbsolutePathIn("XDG_DATA_HOME")) return *data_home / "odeon";
  if (const auto home = AbsolutePathIn("HOME")) return *home / ".local/share/odeon";
  return absl::FailedPreconditionError(
      "neither XDG_DATA_HOME nor HOME is set; name a data folder with --data");
}

// A folder that already holds something, or that is meant for sharing like /tmp, keeps its
// permissions. The files in it are private all the same.
std::error_code MakePrivateFolder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) return error;
  const bool shared =
      (fs::status(folder, error).permissions() & fs::perms::sticky_bit) != fs::perms::none;
  // A mounted volume may be ours to write in, yet not ours to change.
  if (!shared && fs::is_empty(folder, error)) fs::permissions(folder, fs::perms::owner_all, error);
  return {};
}

// Each lock is one byte of the lock file.
struct flock ByteOf(DataFolder::Lock lock, int type) {
  struct flock range = {};
  range.l_type = static_cast<int16_t>(type);
  range.l_whence = SEEK_SET;
  range.l_start = static_cast<off_t>(lock);
  range.l_len = 1;
  return range;
}

bool Set(int locks, DataFolder::Lock lock, int type) {
  struct flock range = ByteOf(lock, type);
  return fcntl(locks, F_SETLK, &range) == 0;
}

}  // namespace

absl::Status CheckAdminToken(const std::string& token) {
  if (token.size() >= kLeastTokenBytes && std::ranges::all_of(token, absl::ascii_isgraph)) {
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(
      fmt::format("must be one word of at least {} ASCII characters", kLeastTokenBytes));
}

absl::StatusOr<fs::path> DataFolder::Locate(const std::string& path) {
  return path.empty() ? DefaultFolder() : fs::path(path);
}

absl::StatusOr<std::unique_ptr<DataFolder>> DataFolder::Open(const std::string& path) {
  const absl::StatusOr<fs::path> folder = Locate(path);
  if (!folder.ok()) return folder.status();
  if (const std::error_code error = MakePrivateFolder(*folder)) return Unusable(*folder, error);
  const int locks = open((*folder / "lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, kOwnerOnly);
  if (locks < 0) return Unusable(*folder, LastError());
  auto opened = std::make_unique<DataFolder>(*folder, locks);
  // A file system without locks would otherwise look busy for ever.
  if (!Set(locks, Lock::kDoor, F_UNLCK)) return Unusable(*folder, LastError());
  return opened;
}

bool DataFolder::IsUsed(const std::string& path) {
  const absl::StatusOr<fs::path> folder = Locate(path);
  std::error_code ignored;
  // A server on PostgreSQL leaves only its address there.
  return folder.ok() && (fs::exists(*folder / kDatabaseFile, ignored) ||
                         fs::exists(*folder / kAddressFile, ignored));
}

std::unique_ptr<DataFolder> DataFolder::OpenIfUsed(const std::string& path) {
  const absl::StatusOr<fs::path> folder = Locate(path);
  const int locks = folder.ok() ? open((*folder / "lock").c_str(), O_RDWR | O_CLOEXEC) : -1;
  return locks < 0 ? nullptr : std::make_unique<DataFolder>(*folder, locks);
}

DataFolder::~DataFolder() { close(locks_); }

bool DataFolder::TryTake(Lock lock) const { return Set(locks_, lock, F_WRLCK); }

bool DataFolder::TryShare(Lock lock) const { return Set(locks_, lock, F_RDLCK); }

void DataFolder::Release(Lock lock) const { Set(locks_, lock, F_UNLCK); }

std::optional<int> DataFolder::Holder(Lock lock) const {
  struct flock range = ByteOf(lock, F_WRLCK);
  if (fcntl(locks_, F_GETLK, &range) != 0 || range.l_type == F_UNLCK) return std::nullopt;
  return range.l_pid;
}

// A reader sees the old text or the new.
absl::Status DataFolder::Replace(std::string_view name, const std::string& text, bool sync) const {
  const fs::path draft = path_ / "draft";
  unlink(draft.c_str());
  const int file = open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, kOwnerOnly);
  if (file < 0) return Unusable(path_, LastError());
  const bool written = write(file, text.data(), text.size()) == std::ssize(text) &&
                       (!sync || fsync(file) == 0) &&
                       rename(draft.c_str(), (path_ / name).c_str()) == 0;
  const std::error_code error = LastError();
  close(file);
  return written ? absl::OkStatus() : Unusable(path_, error);
}

std::optional<DataFolder::Notice> DataFolder::ReadNotice() const {
  Notice notice;
  const bool read = Holder(Lock::kServer) && std::ifstream(path_ / kAddressFile) >>
                                                 notice.local_address >> notice.address >>
                                                 notice.waits_for_guests;
  return read ? std::optional(notice) : std::nullopt;
}

absl::Status DataFolder::WriteNotice(const Notice& notice) const {
  return Replace(
      kAddressFile,
      fmt::format("{}\n{}\n{:d}\n", notice.local_address, notice.address, notice.waits_for_guests),
      /*sync=*/false);
}

void DataFolder::RemoveNotice() const { unlink((path_ / kAddressFile).c_str()); }

absl::StatusOr<std::string> DataFolder::ReadAdminToken() const {
  const absl::StatusOr<std::string> text = ReadSmallFile(path_ / kTokenFile);
  if (!text.ok()) return text.status();
  std::string token(absl::StripAsciiWhitespace(*text));
  if (CheckAdminToken(token).ok()) return token;
  return absl::FailedPreconditionError(fmt::format(
      "{} must hold one word of at least {} ASCII characters; remove it to get a new token",
      (path_ / kTokenFile).string(), kLeastTokenBytes));
}

absl::StatusOr<std::string> DataFolder::ProvideAdminToken(const std::string& given) const {
  if (std::error_code ignored; !given.empty() || !fs::exists(path_ / kTokenFile, ignored)) {
    const std::string token = given.empty() ? hosting::NewAdminToken() : given;
    absl::Status written = Replace(kTokenFile, token + "\n", /*sync=*/true);
    if (!written.ok()) return written;
  }
  return ReadAdminToken();
}

absl::StatusOr<std::string> DataFolder::ProvideDemonstrationMark() const {
  constexpr std::string_view kMarkFile = "demo-mark";
  std::string mark;
  if (std::ifstream(path_ / kMarkFile) >> mark) return mark;
  mark = fmt::format("{:08x}", std::random_device()());
  if (absl::Status written = Replace(kMarkFile, mark + "\n", /*sync=*/true); !written.ok()) {
    return written;
  }
  return mark;
}

}  // namespace odeon::cli
