#include "odeon/cli/entrants/sandbox.h"

#include <fmt/core.h>

#include <initializer_list>
#include <map>
#include <optional>
#include <set>
#include <system_error>
#include <utility>

#include "odeon/cli/child_process.h"
#include "odeon/cli/printable.h"

namespace odeon::cli {
namespace {

namespace fs = std::filesystem;

constexpr int64_t kScratchBytes = int64_t{256} << 20U;
// The time that bubblewrap takes grows with the square of its mounts.
constexpr size_t kMostEntries = 500;

// A cover over a file needs that file to be there, and falls off when another is renamed to it. So
// the folder around a hidden path is built anew, of its other entries.
class Mounts {
 public:
  Mounts(AccessRules rules, std::vector<std::string>& options)
      : rules_(std::move(rules)), options_(options) {}

  absl::Status Write() {
    if (absl::Status status = Plan(); !status.ok()) return status;
    for (const auto& [path, access] : rules_) Mount(path, access);
    // Last, since mounts are made inside them.
    for (const fs::path& path : sealed_) Add({"--remount-ro", path});
    return absl::OkStatus();
  }

 private:
  void Add(std::initializer_list<std::string> words) { options_.insert(options_.end(), words); }

  absl::Status Plan() {
    std::map<fs::path, std::vector<fs::path>> hidden_in;
    std::error_code ignored;
    for (const auto& [path, access] : rules_) {
      if (access != Access::kHidden || AccessTo(rules_, path.parent_path()) != Access::kRead) {
        continue;
      }
      fs::path folder = path.parent_path();
      while (!fs::is_directory(folder, ignored)) folder = folder.parent_path();
      hidden_in[folder].push_back(path);
    }
    for (const auto& [folder, paths] : hidden_in) rules_.emplace(folder, Access::kRead);
    for (const auto& [folder, paths] : hidden_in) {
      if (std::optional<std::vector<fs::path>> entries = OtherEntries(folder)) {
        rebuilt_[folder] = *std::move(entries);
        continue;
      }
      for (const fs::path& path : paths) {
        covered_.insert(path);
        if (fs::exists(path, ignored)) continue;
        return absl::FailedPreconditionError(fmt::format(
            "{} cannot be hidden before it exists, as its folder has over {} entries or cannot be "
            "listed; put it in another",
            PrintableLine(path.string()), kMostEntries));
      }
    }
    return absl::OkStatus();
  }

  // Those that have no rule of their own.
  std::optional<std::vector<fs::path>> OtherEntries(const fs::path& folder) const {
    std::vector<fs::path> entries;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
      if (!rules_.contains(entry->path())) entries.push_back(entry->path());
      if (entries.size() > kMostEntries) return std::nullopt;
    }
    return error ? std::nullopt : std::optional(std::move(entries));
  }

  void Mount(const fs::path& path, Access access) {
    switch (access) {
      case Access::kRead:
        return rebuilt_.contains(path) ? Rebuild(path) : Show(path);
      case Access::kHidden:
        if (covered_.contains(path)) Cover(path);
        return;
      case Access::kScratch:
        return Add({"--size", std::to_string(kScratchBytes), "--tmpfs", path});
      case Access::kDevices:
        sealed_.push_back(path);
        return Add({"--dev", path});
      case Access::kProcesses:
        return Add({"--proc", path});
    }
  }

  // A link stays one, or it would lead past the rules.
  void Show(const fs::path& path) {
    std::error_code no_link;
    const fs::path target = fs::read_symlink(path, no_link);
    no_link ? Add({"--ro-bind-try", path, path}) : Add({"--symlink", target, path});
  }

  void Empty(const fs::path& folder) {
    Add({"--tmpfs", folder});
    sealed_.push_back(folder);
  }

  void Rebuild(const fs::path& folder) {
    Empty(folder);
    for (const fs::path& entry : rebuilt_[folder]) Show(entry);
  }

  void Cover(const fs::path& path) {
    std::error_code ignored;
    fs::is_directory(path, ignored) ? Empty(path) : Add({"--ro-bind", "/dev/null", path});
  }

  AccessRules rules_;
  std::vector<std::string>& options_;
  std::map<fs::path, std::vector<fs::path>> rebuilt_;
  std::set<fs::path> covered_;
  std::vector<fs::path> sealed_;
};

}  // namespace

absl::StatusOr<Sandbox> SandboxFor(const Launch& launch, const AccessRules& rules) {
  const absl::StatusOr<std::string> program = FindProgram("bwrap");
  if (!program.ok()) return absl::FailedPreconditionError("bubblewrap (bwrap) is not on PATH");
  // Root would otherwise keep the right to take the mounts away.
  Sandbox sandbox{.program = std::filesystem::absolute(*program),
                  .options = {"--unshare-all", "--share-net", "--unshare-user", "--disable-userns",
                              "--cap-drop", "ALL", "--die-with-parent", "--chdir", launch.folder}};
  // bubblewrap itself runs without them: one such as LD_LIBRARY_PATH would have it load an
  // entrant's code outside the sandbox.
  for (const auto& [name, value] : launch.environment) {
    sandbox.options.insert(sandbox.options.end(), {"--setenv", name, value});
  }
  if (absl::Status status = Mounts(rules, sandbox.options).Write(); !status.ok()) return status;
  return sandbox;
}

}  // namespace odeon::cli
