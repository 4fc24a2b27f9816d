#include "odeon/cli/entrants/file_access.h"

#include <absl/algorithm/container.h>

#include <algorithm>
#include <array>
#include <system_error>

#include "odeon/cli/printable.h"

namespace odeon::cli {
namespace {

namespace fs = std::filesystem;

// The machine's own hold other programs' sockets, through which those would act for an entrant.
constexpr std::array kScratchFolders = {"/tmp", "/var/tmp", "/dev/shm", "/run"};
constexpr std::array kSystemFolders = {"/usr", "/etc", "/lib", "/lib64", "/proc", "/sys"};

bool Within(const fs::path& path, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
         folder.end();
}

bool IsFolder(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

// Any entrant may need such a file, though its command does not name it.
bool IsInstalled(const fs::path& file, const Launch& launch) {
  return file.parent_path().filename() == "bin" ||
         absl::c_linear_search(launch.searched, file.parent_path()) ||
         std::ranges::any_of(kSystemFolders, [&](const char* each) { return Within(file, each); });
}

void AddSandboxsOwn(AccessRules& rules) {
  rules["/dev"] = Access::kDevices;
  rules["/proc"] = Access::kProcesses;
  for (const char* const folder : kScratchFolders) {
    if (IsFolder(folder)) rules[RealPath(folder)] = Access::kScratch;
  }
}

// Shows a path that only a scratch folder covers.
void Lend(const fs::path& path, AccessRules& rules) {
  if (AccessTo(rules, path) == Access::kScratch) rules.emplace(path, Access::kRead);
}

// With what it may look for beside itself: a script's modules, or what is installed with a bin.
void LendWithNeighbours(const fs::path& path, AccessRules& rules) {
  const fs::path folder = IsFolder(path) ? path : path.parent_path();
  if (folder.filename() == "bin") Lend(folder.parent_path(), rules);
  Lend(folder, rules);
  Lend(path, rules);
}

absl::Status Unseen(const std::string& what, const fs::path& path) {
  return absl::FailedPreconditionError(
      "its " + what + " " + PrintableLine(path.string()) +
      " would be hidden from it, as part of the data folder, another entrant's or a hidden one");
}

}  // namespace

Access AccessTo(const AccessRules& rules, fs::path path) {
  while (!rules.contains(path) && path.has_relative_path()) path = path.parent_path();
  return rules.at(path);
}

AccessRules PlainRules() {
  AccessRules rules = {{"/", Access::kRead}};
  AddSandboxsOwn(rules);
  return rules;
}

FileAccess::FileAccess(std::span<const Launch> launches, const StableOptions& options)
    : launches_(launches), home_(RealPath(options.folder)) {
  for (const Path& path : options.hidden) hidden_.push_back(RealPath(home_ / path));
  for (const Path& path : options.shown) shown_.push_back(RealPath(home_ / path));
  if (!options.ca.empty()) shown_.push_back(RealPath(options.ca));
  for (const Launch& launch : launches) claims_.push_back(ClaimsOf(launch));
}

bool FileAccess::HasOwnFolder(const Launch& launch) const { return !Within(home_, launch.folder); }

std::vector<fs::path> FileAccess::ClaimsOf(const Launch& launch) const {
  std::vector<Path> claims;
  for (const Path& path : launch.named) {
    if (HasOwnFolder(launch) && Within(path, launch.folder)) continue;
    const bool is_file = !IsFolder(path);
    const Path folder = is_file ? path.parent_path() : path;
    if (!Within(path, home_)) {
      if (is_file && !IsInstalled(path, launch)) claims.push_back(path);
    } else if (folder != home_ && !OthersUse(folder, path)) {
      claims.push_back(folder);
    } else if (is_file) {
      claims.push_back(path);
    }
  }
  return claims;
}

bool FileAccess::OthersUse(const Path& folder, const Path& named) const {
  const auto inside = [&](const Path& path) { return Within(path, folder); };
  return std::ranges::any_of(launches_, [&](const Launch& other) {
    return !absl::c_linear_search(other.named, named) &&
           (inside(other.folder) || inside(other.words[0]) ||
            std::ranges::any_of(other.named, inside) ||
            std::ranges::any_of(other.searched, inside));
  });
}

absl::StatusOr<AccessRules> FileAccess::RulesFor(size_t entrant) const {
  const Launch& own = launches_[entrant];
  // For one path, a later rule replaces an earlier one.
  AccessRules rules = {{"/", Access::kRead}};
  for (size_t other = 0; other < launches_.size(); ++other) {
    for (const Path& path : claims_[other]) {
      const bool is_own = HasOwnFolder(own) && Within(path, own.folder);
      if (!is_own && !absl::c_linear_search(claims_[entrant], path)) rules[path] = Access::kHidden;
    }
    if (HasOwnFolder(launches_[other])) rules[launches_[other].folder] = Access::kHidden;
  }
  rules[own.folder] = Access::kRead;
  for (const Path& path : shown_) rules[path] = Access::kRead;
  for (const Path& path : hidden_) rules[path] = Access::kHidden;
  AddSandboxsOwn(rules);

  Lend(home_, rules);
  Lend(RealPath("/etc/resolv.conf"), rules);
  LendWithNeighbours(own.words[0], rules);
  for (const Path& path : own.named) LendWithNeighbours(path, rules);
  for (const Path& path : own.searched) LendWithNeighbours(path, rules);

  if (AccessTo(rules, own.folder) == Access::kHidden) return Unseen("folder", own.folder);
  for (const Path& program : {Path(own.words[0]), RealPath(own.words[0])}) {
    if (AccessTo(rules, program) == Access::kHidden) return Unseen("program", program);
  }
  return rules;
}

}  // namespace odeon::cli
