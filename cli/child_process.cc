#include "odeon/cli/child_process.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <system_error>
#include <utility>

#include "odeon/cli/printable.h"

namespace odeon::cli {
namespace {

using std::chrono::steady_clock;
using Words = std::vector<std::string>;

// Its input ends only when this process does, even by SIGKILL. It outlasts the signals that the
// group may be sent meanwhile.
constexpr const char* kGroupKeeperScript = "trap '' HUP INT QUIT TERM; read _; kill -9 0";
// The program's own children can hold its pipes open, so its exit is looked for this often.
constexpr std::chrono::milliseconds kExitInterval(20);
constexpr size_t kComplaintBytes = 1024;

bool CanRun(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored) && access(path.c_str(), X_OK) == 0;
}

Words EnvironmentWithoutToken() {
  Words environment;
  for (char** each = environ; *each != nullptr; ++each) {
    if (!std::string_view(*each).starts_with("ODEON_TOKEN=")) environment.emplace_back(*each);
  }
  return environment;
}

int MillisToWait(steady_clock::time_point deadline) {
  const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - steady_clock::now());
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

absl::StatusOr<std::unique_ptr<ChildProcess>> ChildProcess::Start(Words words) {
  std::unique_ptr<ChildProcess> child(new ChildProcess);
  int error = child->StartKeeper();
  if (error == 0) error = child->StartProgram(std::move(words));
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

int ChildProcess::StartKeeper() {
  Descriptor held;
  if (const int error = OpenPipe(held, lifeline_)) return error;
  return Spawn(
      {.words = {"/bin/sh", "-c", kGroupKeeperScript}, .streams = {held.get(), -1, -1}, .group = 0},
      keeper_);
}

int ChildProcess::StartProgram(Words words) {
  Descriptor input;
  Descriptor output;
  Descriptor errors;
  if (const int error = OpenPipe(input, input_)) return error;
  if (const int error = OpenPipe(output_, output)) return error;
  if (const int error = OpenPipe(errors_, errors)) return error;
  for (const Descriptor* own : {&input_, &output_, &errors_}) {
    fcntl(own->get(), F_SETFL, O_NONBLOCK);
  }
  return Spawn({.words = std::move(words),
                .environment = EnvironmentWithoutToken(),
                .streams = {input.get(), output.get(), errors.get()},
                .group = keeper_},
               program_);
}

bool ChildProcess::Write(std::string_view text, Deadline deadline) {
  while (true) {
    const ssize_t size = write(input_.get(), text.data(), text.size());
    if (size < 0 && !MayComeLater(size)) return false;
    text.remove_prefix(std::max<ssize_t>(size, 0));
    if (text.empty()) return true;
    if (steady_clock::now() >= deadline) return false;
    pollfd room = {.fd = input_.get(), .events = POLLOUT};
    poll(&room, 1, MillisToWait(deadline));
  }
}

std::optional<std::string> ChildProcess::ReadLine(Deadline deadline) {
  for (bool late = false;; late = steady_clock::now() >= deadline) {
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
  const size_t end = unread_.find_first_of("\r\n", taken_);
  if (end == std::string::npos) {
    unread_.erase(0, std::exchange(taken_, 0));
    unread_.resize(std::min(unread_.size(), kMaxLineBytes));
    return std::nullopt;
  }
  std::string line = unread_.substr(taken_, std::min(end - taken_, kMaxLineBytes));
  taken_ = end + 1;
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
  const std::optional<Ending> ending = EndingOf(program_);
  return ending ? std::optional(ending->Text()) : std::nullopt;
}

std::string ChildProcess::LastComplaint() {
  ReadComplaints();
  const absl::string_view text = absl::StripTrailingAsciiWhitespace(complaints_);
  return std::string(text.substr(text.rfind('\n') + 1));
}

}  // namespace odeon::cli
