#pragma once

#include <absl/status/statusor.h>
#include <sys/types.h>

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "odeon/cli/spawning.h"

namespace odeon::cli {

// The path of a program. A name with no slash is looked for on PATH, and then in /usr/games.
// NotFound says what is wrong with it.
absl::StatusOr<std::string> FindProgram(const std::string& name);

// Someone else's program, spoken to in lines. It runs in a process group of its own, and all of
// that group is killed with this object, or with this process however that ends. It inherits no
// open file, no way of treating signals and no ODEON_TOKEN.
//
// One thread at a time may use it. SIGPIPE must be ignored.
class ChildProcess {
 public:
  using Deadline = std::chrono::steady_clock::time_point;

  static constexpr size_t kMaxLineBytes = 16'384;

  // `words` begins with the program's path.
  // ResourceExhausted if the fault is this machine's, and else FailedPrecondition.
  static absl::StatusOr<std::unique_ptr<ChildProcess>> Start(std::vector<std::string> words);

  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  // To its standard input. False if it has not taken all of the text by then, or never will.
  bool Write(std::string_view text, Deadline deadline);
  // The next line of its standard output, without the ending and cut to kMaxLineBytes. A carriage
  // return ends one too. Nothing if none has come by then, or if it has ended.
  std::optional<std::string> ReadLine(Deadline deadline);

  // Whether ReadLine has found that no more can come.
  bool ended() const { return ended_; }
  // How it has exited, as in "exited with status 3". Nothing while it runs.
  std::optional<std::string> Exit() const;
  // The last line that it has written to standard error, as raw bytes.
  std::string LastComplaint();

 private:
  ChildProcess() = default;

  // These return 0 or an errno.
  int StartKeeper();
  int StartProgram(std::vector<std::string> words);

  std::optional<std::string> TakeLine();
  bool ReadOutput();
  void ReadComplaints();

  pid_t keeper_ = 0;  // Also the group's id.
  pid_t program_ = 0;
  Descriptor lifeline_;
  Descriptor input_;
  Descriptor output_;
  Descriptor errors_;
  std::string unread_;
  size_t taken_ = 0;  // Of unread_.
  std::string complaints_;
  bool ended_ = false;
};

}  // namespace odeon::cli
