#include "odeon/cli/entrants/launch.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <system_error>
#include <utility>

#include "odeon/cli/child_process.h"
#include "odeon/cli/printable.h"
#include "odeon/cli/quantities.h"

namespace odeon::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::array kSearchPaths = {"PATH", "PYTHONPATH", "LD_LIBRARY_PATH", "JAVA_HOME"};
constexpr std::array kPreferences = {"HOME", "LANG", "LC_ALL", "LC_CTYPE", "TZ"};

absl::Status Unfit(const std::string& text) {
  return absl::FailedPreconditionError(PrintableLine(text));
}

bool HasNull(const std::string& text) { return text.find('\0') != std::string::npos; }

bool IsVariableName(const std::string& name) {
  return !name.empty() && !absl::ascii_isdigit(name[0]) &&
         std::ranges::all_of(name, [](char c) { return absl::ascii_isalnum(c) || c == '_'; });
}

absl::Status CheckTexts(const EntrantCommand& command) {
  if (command.words.empty() || command.words[0].empty()) return Unfit("the command is empty");
  if (std::ranges::any_of(command.words, HasNull) || HasNull(command.folder) ||
      HasNull(command.token)) {
    return Unfit("the command has a null character");
  }
  for (const auto& [name, value] : command.environment) {
    if (!IsVariableName(name)) {
      return Unfit(fmt::format("\"{}\" is no variable's name; use letters, digits and _", name));
    }
    if (HasNull(value)) return Unfit(fmt::format("the variable {} has a null character", name));
    if (name == "ODEON_SERVER" || name == "ODEON_TOKEN" || name == "ODEON_TLS_CA") {
      return Unfit(fmt::format("the variable {} is set for it; leave that out", name));
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<fs::path> ProgramOf(const std::string& word, const fs::path& folder) {
  const bool is_path = word.find('/') != std::string::npos;
  const absl::StatusOr<std::string> found =
      FindProgram(is_path ? RealPath((folder / word).parent_path()) / fs::path(word).filename()
                          : fs::path(word));
  if (found.ok()) return RealPath(fs::path(*found).parent_path()) / fs::path(*found).filename();
  if (word.find(' ') != std::string::npos) {
    return Unfit(
        fmt::format("there is no program \"{}\"; no shell reads the command, so give "
                    "each of its words apart",
                    word));
  }
  if (is_path) return absl::FailedPreconditionError(found.status().message());
  std::error_code ignored;
  return Unfit(fmt::format("there is no program \"{}\" on PATH or in /usr/games{}", word,
                           fs::is_regular_file(folder / word, ignored)
                               ? "; for the one in its folder, write ./" + word
                               : ""));
}

std::map<std::string, std::string> EnvironmentOf(const EntrantCommand& command,
                                                 const StableOptions& options) {
  std::map<std::string, std::string> environment = command.environment;
  const auto inherit = [&](const char* name) {
    if (const char* const value = std::getenv(name)) environment.emplace(name, value);
  };
  std::ranges::for_each(kSearchPaths, inherit);
  std::ranges::for_each(kPreferences, inherit);
  // Else what a Python program prints is lost when it is killed.
  environment.emplace("PYTHONUNBUFFERED", "1");
  environment["ODEON_SERVER"] = options.server;
  environment["ODEON_TOKEN"] = command.token;
  if (!options.ca.empty()) environment["ODEON_TLS_CA"] = RealPath(options.ca);
  return environment;
}

void AddIfThere(const fs::path& folder, const std::string& text, std::vector<fs::path>& paths) {
  std::error_code ignored;
  const fs::file_status status = fs::status(folder / text, ignored);
  if (!text.empty() && (is_regular_file(status) || is_directory(status))) {
    paths.push_back(RealPath(folder / text));
  }
}

void FindPaths(Launch& launch) {
  for (const std::string& word : launch.words) {
    // As in --weights=best.bin.
    const size_t start = word.starts_with('-') ? word.find('=') + 1 : 0;
    AddIfThere(launch.folder, word.substr(start), launch.named);
  }
  for (const char* const name : kSearchPaths) {
    const auto variable = launch.environment.find(name);
    if (variable == launch.environment.end()) continue;
    for (const absl::string_view each : absl::StrSplit(variable->second, ':')) {
      AddIfThere(launch.folder, std::string(each), launch.searched);
    }
  }
}

}  // namespace

fs::path RealPath(const fs::path& path) {
  std::error_code error;
  const fs::path full = fs::absolute(path.empty() ? "." : path, error);
  fs::path real = fs::weakly_canonical(full, error);
  if (error) real = full.lexically_normal();
  return real.has_filename() ? real : real.parent_path();
}

absl::StatusOr<Launch> LaunchOf(const EntrantCommand& command, const StableOptions& options) {
  if (absl::Status status = CheckTexts(command); !status.ok()) return status;
  if (command.memory_bytes != 0 && command.memory_bytes < EntrantCommand::kLeastMemoryBytes) {
    return Unfit(fmt::format("{} bytes of memory are too few; give at least {}, or 0 for no cap",
                             command.memory_bytes, SizeText(EntrantCommand::kLeastMemoryBytes)));
  }
  Launch launch{.folder = RealPath(options.folder / command.folder),
                .words = command.words,
                .environment = EnvironmentOf(command, options),
                .memory_bytes = command.memory_bytes};
  if (std::error_code ignored; !fs::is_directory(launch.folder, ignored)) {
    return Unfit("there is no folder " + launch.folder.string());
  }
  const absl::StatusOr<fs::path> program = ProgramOf(command.words[0], launch.folder);
  if (!program.ok()) return program.status();
  launch.words[0] = *program;
  FindPaths(launch);
  return launch;
}

}  // namespace odeon::cli
