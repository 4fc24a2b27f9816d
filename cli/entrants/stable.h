#pragma once

#include <absl/status/statusor.h>

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace odeon::cli {

// An entrant that is a command on this machine.
struct EntrantCommand {
  static constexpr int64_t kDefaultMemoryBytes = int64_t{4} << 30U;
  // Below this not even the sandbox starts, and a unit has probably been left out.
  static constexpr int64_t kLeastMemoryBytes = int64_t{16} << 20U;

  std::string name;
  // No shell reads them. A program with a slash is relative to `folder`, and others are on PATH.
  std::vector<std::string> words;
  // Where it runs. Relative to the stable's folder, which it is if empty.
  std::filesystem::path folder;
  // Added to the few variables that it inherits.
  std::map<std::string, std::string> environment;
  std::string token;
  // For each of its processes. 0 for no cap.
  int64_t memory_bytes = kDefaultMemoryBytes;
  // Takes its output. Its folder is made if need be. It and its older half, with ".1" added, are
  // hidden from all entrants.
  std::filesystem::path log;
};

// A command has ended by itself, or could not be started again.
struct EntrantExit {
  std::string name;
  std::string cause;      // As in "exited with status 3" and "was killed by SIGSEGV".
  std::string last_line;  // Of its output in this run: short, printable, and perhaps empty.
  int count = 0;          // Of this entrant's exits, with this one.
  std::chrono::milliseconds pause{};  // Before it is started again.
};

struct StableOptions {
  std::string server;  // HOST:PORT.
  // The certificates to trust, if the server has TLS. Entrants see this file wherever it is.
  std::filesystem::path ca;
  // That of the tournament's file. The current one if empty. `hidden` and `shown` are relative to
  // it.
  std::filesystem::path folder;
  bool sandbox = true;
  // Files and folders that no entrant sees, such as the data folder. They need not exist yet.
  std::vector<std::filesystem::path> hidden;
  // Those that every entrant can read, though they are in /tmp, in a hidden folder or another's.
  std::vector<std::filesystem::path> shown;
  // Called on other threads, one call at a time. It must not call the stable.
  std::function<void(const EntrantExit&)> on_exit;
};

// Keeps entrants' commands running, each in a sandbox, until it is destroyed or this process ends.
// docs/entrants.md says what they can and cannot do. Safe on any thread.
class Stable {
 public:
  // What is wrong with a command, such as a missing program or folder. It starts nothing, needs no
  // token or log, and does not name the entrant.
  static absl::Status Check(const EntrantCommand& command, const StableOptions& options);
  // Why there can be no sandbox here, and that "sandbox = false" does without. It is tried once.
  static absl::Status CheckSandbox();

  // Makes those checks and opens the logs, and only then starts all. Errors name the entrant.
  static absl::StatusOr<std::unique_ptr<Stable>> Start(const std::vector<EntrantCommand>& commands,
                                                       StableOptions options);

  Stable(const Stable&) = delete;
  Stable& operator=(const Stable&) = delete;
  // Stops all.
  ~Stable();

  // Kills that entrant's processes, and starts it no more. No exit is reported for that. Both do
  // nothing for an unknown name, or if it is so already.
  void Stop(const std::string& name);
  // Undoes Stop.
  void Resume(const std::string& name);

 private:
  struct Parts;

  Stable();

  std::unique_ptr<Parts> parts_;
};

}  // namespace odeon::cli
