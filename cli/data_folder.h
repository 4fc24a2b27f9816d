#pragma once

#include <absl/status/statusor.h>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace odeon::cli {

// The folder that holds the database, the admin's token, the address of the server that has it
// open, and the locks by which processes share it. Locks end with this object or with the process,
// however it dies. A process has at most one such object for a folder.
class DataFolder {
 public:
  enum class Lock : uint8_t {
    kDoor,    // Held while a server starts or stops, and while a command looks for one.
    kServer,  // Held while the database is open.
    kGuests,  // Shared by the commands that use another process's server.
  };

  // What the server that holds the folder says of itself.
  struct Notice {
    std::string local_address;
    std::string address;
    bool waits_for_guests = false;
  };

  static constexpr std::string_view kDatabaseFile = "odeon.db";

  // Where Open would look. It opens and creates nothing.
  static absl::StatusOr<std::filesystem::path> Locate(const std::string& path);
  // Creates the folder if need be. An empty `path` means "odeon" in the XDG data home.
  static absl::StatusOr<std::unique_ptr<DataFolder>> Open(const std::string& path);
  // Whether a server has used it. Unlike opening it again, this leaves the locks of this process.
  static bool IsUsed(const std::string& path);
  // Null unless a server has used it. It creates nothing.
  static std::unique_ptr<DataFolder> OpenIfUsed(const std::string& path);

  DataFolder(std::filesystem::path path, int locks) : path_(std::move(path)), locks_(locks) {}
  DataFolder(const DataFolder&) = delete;
  DataFolder& operator=(const DataFolder&) = delete;
  ~DataFolder();

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path database() const { return path_ / kDatabaseFile; }

  // These never wait.
  bool TryTake(Lock lock) const;
  bool TryShare(Lock lock) const;
  void Release(Lock lock) const;
  // The id of another process that holds the lock, alone or not.
  std::optional<int> Holder(Lock lock) const;

  // Nothing unless another process holds kServer and has started.
  std::optional<Notice> ReadNotice() const;
  absl::Status WriteNotice(const Notice& notice) const;
  void RemoveNotice() const;

  absl::StatusOr<std::string> ReadAdminToken() const;
  // Keeps `given`, unless that is empty. Else it makes one if there is none. For the holder of
  // kServer.
  absl::StatusOr<std::string> ProvideAdminToken(const std::string& given) const;
  // Likewise, a random word by which `serve --demo` knows what it has made.
  absl::StatusOr<std::string> ProvideDemonstrationMark() const;

 private:
  absl::Status Replace(std::string_view name, const std::string& text, bool sync) const;

  std::filesystem::path path_;
  int locks_;
};

// InvalidArgument, which does not show it, unless it is fit to be one.
absl::Status CheckAdminToken(const std::string& token);

}  // namespace odeon::cli
