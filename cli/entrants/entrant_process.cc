#include "odeon/cli/entrants/entrant_process.h"

#include <fmt/core.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

#include "odeon/cli/entrants/sandbox.h"
#include "odeon/cli/spawning.h"

namespace odeon::cli {
namespace {

using std::chrono::steady_clock;

// The keeper stands outside the entrant's process group, and kills it once the lifeline, its input,
// is closed. That happens however this process ends.
constexpr const char* kKeeperScript =
    R"(trap '' HUP INT QUIT TERM; read group || exit; read _; kill -s KILL -- "-$group")";
// The starter holds the lifeline until it has named its group, so none can run unknown to the
// keeper.
constexpr const char* kStarterScript =
    R"(echo $$ >&0 && ulimit -c 0 && ulimit -d "$1" && shift && exec "$@" </dev/null)";

// The program's own children can hold its output open, so its exit is looked for this often.
constexpr int kPollMillis = 50;
constexpr size_t kReadBytes = 65'536;
// So that one which prints without end takes neither a core nor the disk's time.
constexpr std::chrono::microseconds kRestForKiB(125);
constexpr std::chrono::seconds kLastWordsTime(1);

// In KiB, and never more than this process may have.
std::string MemoryLimit(int64_t bytes) {
  rlimit own = {.rlim_cur = RLIM_INFINITY, .rlim_max = RLIM_INFINITY};
  getrlimit(RLIMIT_DATA, &own);
  const rlim_t limit = bytes == 0 ? own.rlim_max : std::min<rlim_t>(bytes, own.rlim_max);
  return limit == RLIM_INFINITY ? "unlimited" : std::to_string(limit / 1024);
}

// As bubblewrap's --args reads them. Returns 0 or an errno.
int WriteOptions(const std::vector<std::string>& options, Descriptor& file) {
  std::string bytes;
  for (const std::string& option : options) bytes.append(option) += '\0';
  file.Reset(memfd_create("sandbox", MFD_CLOEXEC));
  if (file.get() < 0) return errno;
  const ssize_t written = pwrite(file.get(), bytes.data(), bytes.size(), 0);
  if (written < 0) return errno;
  return written == std::ssize(bytes) ? 0 : ENOSPC;
}

// A program in a session of its own, with its keeper.
class KeptProgram {
 public:
  explicit KeptProgram(const std::function<void(std::string_view)>& take) : take_(take) {}
  KeptProgram(const KeptProgram&) = delete;
  KeptProgram& operator=(const KeptProgram&) = delete;

  ~KeptProgram() {
    // Neither id can be another process's, since neither has been waited for. A sandbox's first
    // process is in the group, and takes all the others with it.
    if (program_ != 0) kill(-program_, SIGKILL);
    if (keeper_ != 0) kill(keeper_, SIGKILL);
    const steady_clock::time_point deadline = steady_clock::now() + kLastWordsTime;
    while (output_.get() >= 0 && steady_clock::now() < deadline) Listen();
    Reap(program_);
    Reap(keeper_);
  }

  // Returns 0 or an errno.
  int Start(const Launch& launch, const std::optional<Sandbox>& sandbox) {
    Descriptor held;
    Descriptor output;
    Descriptor options;
    if (const int error = OpenPipe(held, lifeline_)) return error;
    if (const int error = OpenPipe(output_, output)) return error;
    Spawning program = {
        .words = {"/bin/sh", "-c", kStarterScript, "odeon", MemoryLimit(launch.memory_bytes)},
        .streams = {lifeline_.get(), output.get(), output.get()},
        .folder = launch.folder};
    if (sandbox) {
      if (const int error = WriteOptions(sandbox->options, options)) return error;
      program.streams.push_back(options.get());
      program.words.insert(program.words.end(), {sandbox->program, "--args", "3", "--"});
    } else {
      for (const auto& [name, value] : launch.environment) {
        program.environment.push_back(fmt::format("{}={}", name, value));
      }
    }
    program.words.insert(program.words.end(), launch.words.begin(), launch.words.end());
    const int error = Spawn(
        {.words = {"/bin/sh", "-c", kKeeperScript}, .streams = {held.get(), -1, -1}}, keeper_);
    return error != 0 ? error : Spawn(std::move(program), program_);
  }

  // Passes on what it writes next, or waits a little.
  void Listen() {
    pollfd stream = {.fd = output_.get(), .events = POLLIN};
    if (poll(&stream, 1, kPollMillis) <= 0) return;
    const ssize_t size = read(output_.get(), buffer_.data(), buffer_.size());
    if (size > 0) {
      take_({buffer_.data(), static_cast<size_t>(size)});
      std::this_thread::sleep_for(kRestForKiB * (1 + size / 1024));
    } else if (size == 0 || errno != EINTR) {
      output_.Reset();
    }
  }

  std::optional<Ending> ending() const { return EndingOf(program_); }

 private:
  const std::function<void(std::string_view)>& take_;
  pid_t keeper_ = 0;
  pid_t program_ = 0;  // Also the group's id.
  Descriptor lifeline_;
  Descriptor output_;
  std::vector<char> buffer_ = std::vector<char>(kReadBytes);
};

}  // namespace

absl::StatusOr<std::string> RunEntrant(const Launch& launch,
                                       const std::optional<AccessRules>& rules,
                                       const std::function<void(std::string_view)>& take,
                                       const std::stop_token& stop) {
  std::optional<Sandbox> sandbox;
  if (rules) {
    absl::StatusOr<Sandbox> planned = SandboxFor(launch, *rules);
    if (!planned.ok()) return planned.status();
    sandbox = *std::move(planned);
  }
  KeptProgram run(take);
  if (const int error = run.Start(launch, sandbox)) {
    return absl::FailedPreconditionError(std::generic_category().message(error));
  }
  std::optional<Ending> ending;
  for (; !ending && !stop.stop_requested(); ending = run.ending()) run.Listen();
  if (!ending) return "was stopped";
  // bubblewrap passes a signal on as a shell does.
  const int signal = ending->status.value_or(0) - 128;
  return sandbox && signal > 0 && signal < NSIG ? Ending{.signal = signal}.Text() : ending->Text();
}

}  // namespace odeon::cli
