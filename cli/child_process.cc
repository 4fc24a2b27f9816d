#include "odeon/cli/child_process.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <system_error>
#include <utility>

#include "odeon/cli/printable.h"

namespace odeon::cli {
namespace {

using Clock = std::chrono::steady_clock;
using Words = std::vector<std::string>;

// Its input ends only when this process does, even by SIGKILL. It outlasts the signals that the
// group may be sent meanwhile.
constexpr const char* kKeeperScript = "trap '' HUP INT QUIT TERM; read _; kill -9 0";
// The program's own children can hold its pipes open, so its exit is looked for this often.
constexpr std::chrono::milliseconds kExitInterval(20);
constexpr size_t kComplaintBytes = 1024;

bool CanRun(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored) && access(path.c_str(), X_OK) == 0;
}

Words EnvironmentWith(const std::map<std::string, std::string>& variables) {
  Words environment;
  for (char** each = environ; *each != nullptr; ++each) {
    const std::string name(*each, std::strcspn(*each, "="));
    if (name != "ODEON_TOKEN" && !variables.contains(name)) environment.emplace_back(*each);
  }
  for (const auto& [name, value] : variables) {
    environment.push_back(fmt::format("{}={}", name, value));
  }
  return environment;
}

std::vector<char*> Pointers(Words& words) {
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  return pointers;
}

// A stream of -1 is /dev/null, and group 0 is a new one. Returns 0 or an errno.
int Spawn(Words words, Words environment, const std::array<int, 3>& streams, pid_t group,
          pid_t& id) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  for (int stream = 0; stream < std::ssize(streams); ++stream) {
    if (streams[stream] < 0) {
      posix_spawn_file_actions_addopen(&files, stream, "/dev/null", O_RDWR, 0);
    } else {
      posix_spawn_file_actions_adddup2(&files, streams[stream], stream);
    }
  }
  posix_spawn_file_actions_addclosefrom_np(&files, std::ssize(streams));

  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setpgroup(&attributes, group);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP);

  pid_t started = 0;
  const int error = posix_spawn(&started, words[0].c_str(), &files, &attributes,
                                Pointers(words).data(), Pointers(environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  if (error == 0) id = started;
  return error;
}

void Reap(pid_t id) {
  while (id != 0 && waitpid(id, nullptr, 0) < 0 && errno == EINTR) {
  }
}

int MillisToWait(Clock::time_point deadline) {
  const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
  return static_cast<int>(std::clamp(left, {}, kExitInterval).count());
}

bool MayComeLater(ssize_t size) { return size < 0 && (errno == EAGAIN || errno == EINTR); }

}  // namespace

absl::StatusOr<std::string> FindProgram(const std::string& name) {
  if (name.find('/') != std::string::npos) {
    if (CanRun(name)) return name;
    std::error_code ignored;
    return absl::NotFoundError(PrintableLine(name) + (std::filesystem::exists(name, ignored)
                                                          ? " is not a file that you may execute"
                                                          : " does not exist"));
  }
  const char* const path = std::getenv("PATH");
  Words folders = absl::StrSplit(path == nullptr ? "" : path, ':', absl::SkipEmpty());
  folders.emplace_back("/usr/games");
  for (const std::filesystem::path folder : folders) {
    if (CanRun(folder / name)) return folder / name;
  }
  const std::string shown = PrintableLine(name);
  return absl::NotFoundError(
      fmt::format("there is no program \"{}\" on PATH or in /usr/games{}", shown,
                  CanRun(name) ? fmt::format("; for the one here, write ./{}", shown) : ""));
}

void ChildProcess::Descriptor::Reset(int number) {
  if (number_ >= 0) close(number_);
  number_ = number;
}

absl::StatusOr<std::unique_ptr<ChildProcess>> ChildProcess::Start(
    Words words, const std::map<std::string, std::string>& variables) {
  std::unique_ptr<ChildProcess> child(new ChildProcess);
  int error = child->StartKeeper();
  if (error == 0) error = child->StartProgram(std::move(words), EnvironmentWith(variables));
  if (error == 0) return child;
  const bool no_room = error == EMFILE || error == ENFILE || error == EAGAIN || error == ENOMEM;
  return absl::Status(
      no_room ? absl::StatusCode::kResourceExhausted : absl::StatusCode::kFailedPrecondition,
      "could not be started: " + std::generic_category().message(error));
}

ChildProcess::~ChildProcess() {
  // Neither id can be another process's, since neither has been waited for.
  if (keeper_ != 0) kill(-keeper_, SIGKILL);
  // It may have left the group.
  if (program_ != 0 && !Exit()) kill(program_, SIGKILL);
  Reap(program_);
  Reap(keeper_);
}

int ChildProcess::OpenPipe(Descriptor& reader, Descriptor& writer) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return errno;
  reader.Reset(ends[0]);
  writer.Reset(ends[1]);
  return 0;
}

int ChildProcess::StartKeeper() {
  Descriptor held;
  if (const int error = OpenPipe(held, lifeline_)) return error;
  return Spawn({"/bin/sh", "-c", kKeeperScript}, {}, {held.get(), -1, -1}, 0, keeper_);
}

int ChildProcess::StartProgram(Words words, Words environment) {
  Descriptor input;
  Descriptor output;
  Descriptor errors;
  if (const int error = OpenPipe(input, input_)) return error;
  if (const int error = OpenPipe(output_, output)) return error;
  if (const int error = OpenPipe(errors_, errors)) return error;
  for (const Descriptor* own : {&input_, &output_, &errors_}) {
    fcntl(own->get(), F_SETFL, O_NONBLOCK);
  }
  return Spawn(std::move(words), std::move(environment), {input.get(), output.get(), errors.get()},
               keeper_, program_);
}

bool ChildProcess::Write(std::string_view text, Deadline deadline) {
  while (true) {
    const ssize_t size = write(input_.get(), text.data(), text.size());
    if (size < 0 && !MayComeLater(size)) return false;
    text.remove_prefix(std::max<ssize_t>(size, 0));
    if (text.empty()) return true;
    if (Clock::now() >= deadline) return false;
    pollfd room = {.fd = input_.get(), .events = POLLOUT};
    poll(&room, 1, MillisToWait(deadline));
  }
}

std::optional<std::string> ChildProcess::ReadLine(Deadline deadline) {
  for (bool late = false;; late = Clock::now() >= deadline) {
    if (std::optional<std::string> line = TakeLine()) return line;
    if (late || ended_) return std::nullopt;
    std::array<pollfd, 2> streams = {
        {{.fd = output_.get(), .events = POLLIN}, {.fd = errors_.get(), .events = POLLIN}}};
    poll(streams.data(), streams.size(), MillisToWait(deadline));
    if (streams[1].revents != 0) ReadComplaints();
    // Asked before the reading, so that its last words are not missed.
    const bool exited = streams[0].revents == 0 && Exit();
    if (!ReadOutput() && exited) ended_ = true;
  }
}

std::optional<std::string> ChildProcess::TakeLine() {
  const size_t end = unread_.find('\n', taken_);
  if (end == std::string::npos) {
    unread_.erase(0, std::exchange(taken_, 0));
    unread_.resize(std::min(unread_.size(), kMaxLineBytes));
    return std::nullopt;
  }
  std::string line = unread_.substr(taken_, std::min(end - taken_, kMaxLineBytes));
  taken_ = end + 1;
  if (line.ends_with('\r')) line.pop_back();
  return line;
}

// False if there was nothing.
bool ChildProcess::ReadOutput() {
  std::array<char, kMaxLineBytes> bytes{};
  const ssize_t size = read(output_.get(), bytes.data(), bytes.size());
  if (size > 0) {
    unread_.append(bytes.data(), size);
  } else if (!MayComeLater(size)) {
    ended_ = true;
  }
  return size > 0;
}

void ChildProcess::ReadComplaints() {
  // As much as a pipe holds.
  std::array<char, 65'536> bytes{};
  const ssize_t size = read(errors_.get(), bytes.data(), bytes.size());
  if (size > 0) {
    complaints_.append(bytes.data(), size);
    complaints_.erase(0, complaints_.size() - std::min(complaints_.size(), kComplaintBytes));
  } else if (!MayComeLater(size)) {
    errors_.Reset();
  }
}

std::optional<std::string> ChildProcess::Exit() const {
  siginfo_t info = {};
  // It fails if this process was started with SIGCHLD ignored, and the child is gone.
  if (waitid(P_PID, program_, &info, WEXITED | WNOHANG | WNOWAIT) != 0) return "exited";
  if (info.si_pid == 0) return std::nullopt;
  if (info.si_code == CLD_EXITED) return fmt::format("exited with status {}", info.si_status);
  const char* const name = sigabbrev_np(info.si_status);
  return name == nullptr ? fmt::format("was killed by signal {}", info.si_status)
                         : fmt::format("was killed by SIG{}", name);
}

std::string ChildProcess::LastComplaint() {
  ReadComplaints();
  const absl::string_view text = absl::StripTrailingAsciiWhitespace(complaints_);
  return std::string(text.substr(text.rfind('\n') + 1));
}

}  // namespace odeon::cli
