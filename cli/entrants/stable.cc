#include "odeon/cli/entrants/stable.h"

#include <absl/strings/ascii.h>
#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <mutex>
#include <optional>
#include <set>
#include <system_error>
#include <thread>
#include <utility>

#include "odeon/cli/entrants/entrant_log.h"
#include "odeon/cli/entrants/entrant_process.h"
#include "odeon/cli/entrants/file_access.h"
#include "odeon/cli/entrants/launch.h"
#include "odeon/cli/entrants/sandbox.h"
#include "odeon/cli/interruption.h"
#include "odeon/cli/printable.h"

namespace odeon::cli {
namespace {

using std::chrono::milliseconds;
using std::chrono::steady_clock;

constexpr milliseconds kFirstPause(100);
// After a run that has lasted as long, the pauses begin afresh.
constexpr milliseconds kLongestPause = std::chrono::seconds(10);

struct Stall {
  Stall(std::string name, Launch launch, const std::filesystem::path& log)
      : name(std::move(name)), launch(std::move(launch)), log(RealPath(log)) {}

  std::string name;
  Launch launch;
  std::optional<AccessRules> rules;
  EntrantLog log;
  int exits = 0;
  // A sandbox dies with the thread that has started it.
  std::jthread thread;
};

absl::Status Of(const std::string& entrant, const absl::Status& status) {
  return {status.code(),
          fmt::format("entrant {}: {}", PrintableLine(entrant), std::string(status.message()))};
}

absl::Status TrySandbox() {
  const Launch launch{.folder = "/", .words = {"/bin/sh", "-c", "exit"}};
  std::string output;
  const absl::StatusOr<std::string> cause =
      RunEntrant(launch, PlainRules(), [&](std::string_view more) { output += more; }, {});
  if (cause.ok() && *cause == "exited with status 0") return absl::OkStatus();
  absl::StripAsciiWhitespace(&output);
  const std::string reason = !cause.ok()      ? std::string(cause.status().message())
                             : output.empty() ? "bubblewrap " + *cause
                                              : Shortened(PrintableLine(output), 300);
  return absl::FailedPreconditionError(fmt::format(
      "entrants' commands cannot have a sandbox here: {}. That takes bubblewrap 0.8 or later, and "
      "user namespaces. To run them with all your rights, write sandbox = false",
      reason));
}

absl::Status CheckShown(const StableOptions& options) {
  for (const std::filesystem::path& path : options.shown) {
    if (std::error_code ignored; std::filesystem::exists(options.folder / path, ignored)) continue;
    return absl::FailedPreconditionError(
        fmt::format("there is no {} to show to entrants", PrintableLine(path.string())));
  }
  return absl::OkStatus();
}

}  // namespace

struct Stable::Parts {
  absl::Status Admit(const EntrantCommand& command) {
    absl::StatusOr<Launch> launch = LaunchOf(command, options);
    if (!launch.ok()) return launch.status();
    if (Find(command.name) != nullptr) return absl::FailedPreconditionError("it is there twice");
    const Stall& stall = stalls.emplace_back(command.name, *std::move(launch), command.log);
    for (const std::filesystem::path& path : {stall.log.path(), stall.log.older_path()}) {
      if (!logs.insert(path).second) return absl::FailedPreconditionError("its log is another's");
    }
    return absl::OkStatus();
  }

  absl::Status OpenLogs() {
    for (Stall& stall : stalls) {
      if (absl::Status status = stall.log.Open(); !status.ok()) return Of(stall.name, status);
    }
    return absl::OkStatus();
  }

  absl::Status Partition() {
    options.hidden.insert(options.hidden.end(), logs.begin(), logs.end());
    std::vector<Launch> launches;
    launches.reserve(stalls.size());
    for (const Stall& stall : stalls) launches.push_back(stall.launch);
    const FileAccess access(launches, options);
    for (size_t each = 0; each < stalls.size(); ++each) {
      absl::StatusOr<AccessRules> rules = access.RulesFor(each);
      const absl::Status status =
          rules.ok() ? SandboxFor(launches[each], *rules).status() : rules.status();
      if (!status.ok()) return Of(stalls[each].name, status);
      stalls[each].rules = *std::move(rules);
    }
    return absl::OkStatus();
  }

  Stall* Find(const std::string& name) {
    const auto found = std::ranges::find(stalls, name, &Stall::name);
    return found == stalls.end() ? nullptr : &*found;
  }

  void Begin(Stall& stall) {
    stall.thread = std::jthread([this, &stall](const std::stop_token& stop) { Keep(stall, stop); });
  }

  void Keep(Stall& stall, const std::stop_token& stop) {
    const auto take = [&](std::string_view output) { stall.log.Write(output); };
    milliseconds pause(0);
    while (Pause(pause, stop)) {
      stall.log.Remark(stall.rules ? "started" : "started without a sandbox");
      const steady_clock::time_point start = steady_clock::now();
      const absl::StatusOr<std::string> ended = RunEntrant(stall.launch, stall.rules, take, stop);
      const std::string cause =
          ended.value_or("could not be started: " + std::string(ended.status().message()));
      std::string last_line = stall.log.LastLine();
      stall.log.Remark(cause);
      if (stop.stop_requested()) return;
      if (steady_clock::now() - start >= kLongestPause) pause = {};
      pause = std::clamp(2 * pause, kFirstPause, kLongestPause);
      const std::scoped_lock lock(telling);
      ++stall.exits;
      if (options.on_exit) {
        options.on_exit({stall.name, cause, std::move(last_line), stall.exits, pause});
      }
    }
  }

  StableOptions options;
  std::set<std::filesystem::path> logs;
  std::mutex telling;
  std::mutex changing;       // Guards the stalls' threads.
  std::deque<Stall> stalls;  // Last, since those use the rest.
};

absl::Status Stable::Check(const EntrantCommand& command, const StableOptions& options) {
  const absl::StatusOr<Launch> launch = LaunchOf(command, options);
  if (!launch.ok() || !options.sandbox) return launch.status();
  return FileAccess({&*launch, 1}, options).RulesFor(0).status();
}

absl::Status Stable::CheckSandbox() {
  static const absl::Status status = TrySandbox();
  return status;
}

absl::StatusOr<std::unique_ptr<Stable>> Stable::Start(const std::vector<EntrantCommand>& commands,
                                                      StableOptions options) {
  std::unique_ptr<Stable> stable(new Stable);
  Parts& parts = *stable->parts_;
  parts.options = std::move(options);
  for (const EntrantCommand& command : commands) {
    if (absl::Status status = parts.Admit(command); !status.ok()) return Of(command.name, status);
  }
  const bool sandbox = parts.options.sandbox && !commands.empty();
  absl::Status status = sandbox ? CheckSandbox() : absl::OkStatus();
  if (status.ok() && sandbox) status = CheckShown(parts.options);
  if (status.ok()) status = parts.OpenLogs();
  if (status.ok() && sandbox) status = parts.Partition();
  if (!status.ok()) return status;
  for (Stall& stall : parts.stalls) parts.Begin(stall);
  return stable;
}

Stable::Stable() : parts_(std::make_unique<Parts>()) {}

Stable::~Stable() {
  // All at once, and not as each is waited for.
  for (Stall& stall : parts_->stalls) stall.thread.request_stop();
}

void Stable::Stop(const std::string& name) {
  const std::scoped_lock lock(parts_->changing);
  if (Stall* const stall = parts_->Find(name)) stall->thread = {};
}

void Stable::Resume(const std::string& name) {
  const std::scoped_lock lock(parts_->changing);
  Stall* const stall = parts_->Find(name);
  if (stall != nullptr && !stall->thread.joinable()) parts_->Begin(*stall);
}

}  // namespace odeon::cli
