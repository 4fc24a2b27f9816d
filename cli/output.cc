#include "odeon/cli/output.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <csignal>
#include <system_error>

#include "odeon/cli/interruption.h"
#include "odeon/cli/printable.h"

namespace odeon::cli {
namespace {

constexpr size_t kBufferBytes = size_t{32} * 1024;
constexpr std::chrono::milliseconds kBufferTime(50);

// A reader that has stalled must not keep the program from stopping.
bool AwaitRoom(int descriptor) {
  constexpr int kPatienceMs = 500;
  pollfd stream{.fd = descriptor, .events = POLLOUT};
  for (bool stopping = false; !stopping;) {
    stopping = StopToken().stop_requested();
    if (poll(&stream, 1, kPatienceMs) > 0) return true;
  }
  return false;
}

// Returns 0 or an errno.
int WriteAll(int descriptor, std::string_view text) {
  while (!text.empty()) {
    if (!AwaitRoom(descriptor)) return EPIPE;
    const ssize_t written = write(descriptor, text.data(), std::min<size_t>(text.size(), PIPE_BUF));
    if (written < 0 && errno != EINTR && errno != EAGAIN) return errno;
    if (written > 0) text.remove_prefix(written);
  }
  return 0;
}

}  // namespace

Output::Output(bool json)
    : json_(json),
      results_go_to_terminal_(isatty(STDOUT_FILENO) == 1),
      notes_go_to_terminal_(isatty(STDERR_FILENO) == 1) {}

void Output::Print(const Json& record, std::string_view text) {
  const std::scoped_lock lock(mutex_);
  Write(json_ ? record.text() + "\n" : Printable(text));
}

void Output::Pass(std::string_view bytes) {
  const std::scoped_lock lock(mutex_);
  results_go_to_terminal_ ? Write(Printable(bytes)) : Write(bytes);
}

void Output::Say(std::string_view text) {
  const std::scoped_lock lock(mutex_);
  if (json_) {
    WriteNote(Printable(text));
  } else {
    buffer_ += Printable(text);
    WriteBuffer();
  }
}

void Output::Note(std::string_view line) {
  const std::scoped_lock lock(mutex_);
  WriteNote(PrintableLine(line) + "\n");
}

void Output::NoteBriefly(std::string_view line) {
  const std::scoped_lock lock(mutex_);
  WriteNote(PrintableLine(line) + (notes_go_to_terminal_ ? "" : "\n"));
  brief_lines_ = notes_go_to_terminal_ ? 1 : 0;
}

void Output::ShowBriefly(std::string_view lines) {
  if (!notes_go_to_terminal_) return;
  std::string text = Printable(lines);
  int count = 1;
  const int room = BriefLines();
  for (size_t end = text.find('\n'); end != std::string::npos; end = text.find('\n', end + 1)) {
    if (count == room || end + 1 == text.size()) {
      text.resize(end);
    } else {
      ++count;
    }
  }
  const std::scoped_lock lock(mutex_);
  WriteBuffer();
  // A line that wrapped could not be erased. One write does not flicker.
  WriteAll(STDERR_FILENO, Eraser() + "\x1b[?7l" + text + "\x1b[?7h");
  brief_lines_ = count;
}

int Output::BriefLines() {
  constexpr int kUsualRows = 24;
  winsize window{};
  const bool known = ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_row > 0;
  return std::max(1, (known ? window.ws_row : kUsualRows) - 1);
}

void Output::Flush() {
  const std::scoped_lock lock(mutex_);
  WriteBuffer();
}

absl::Status Output::Close() {
  const std::scoped_lock lock(mutex_);
  EraseBriefNote();
  WriteBuffer();
  // Left free, the descriptor would go to the next file that is opened.
  const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
  if (nowhere >= 0) {
    dup2(nowhere, STDOUT_FILENO);
    close(nowhere);
  }
  if (error_ == 0) return absl::OkStatus();
  if (error_ == EPIPE) return Interrupted();
  return absl::UnavailableError("cannot write the output: " +
                                std::generic_category().message(error_));
}

void Output::Write(std::string_view text) {
  buffer_ += text;
  if (results_go_to_terminal_ || buffer_.size() >= kBufferBytes ||
      std::chrono::steady_clock::now() - written_ >= kBufferTime) {
    WriteBuffer();
  }
}

void Output::WriteNote(std::string_view text) {
  WriteBuffer();
  EraseBriefNote();
  WriteAll(STDERR_FILENO, text);
}

void Output::WriteBuffer() {
  if (buffer_.empty()) return;
  if (results_go_to_terminal_) EraseBriefNote();
  if (error_ == 0) {
    error_ = WriteAll(STDOUT_FILENO, buffer_);
    if (error_ != 0) Interrupt(SIGPIPE);
  }
  buffer_.clear();
  written_ = std::chrono::steady_clock::now();
}

void Output::EraseBriefNote() {
  WriteAll(STDERR_FILENO, Eraser());
  brief_lines_ = 0;
}

std::string Output::Eraser() const {
  if (brief_lines_ <= 1) return brief_lines_ == 0 ? "" : "\r\x1b[K";
  return "\r\x1b[" + std::to_string(brief_lines_ - 1) + "A\x1b[J";
}

}  // namespace odeon::cli
