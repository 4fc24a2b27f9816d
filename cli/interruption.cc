#include "odeon/cli/interruption.h"

#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <condition_variable>
#include <csignal>
#include <mutex>
#include <system_error>
#include <thread>

namespace odeon::cli {
namespace {

using std::chrono::steady_clock;

// timeout(1) and others send one request twice: to the process and to its group.
constexpr std::chrono::milliseconds kEchoTime(300);

std::atomic<int> first_signal = 0;
std::atomic<steady_clock::time_point> first_caught;
std::atomic<int> stop_descriptor = -1;

// Never destroyed, since the thread that waits for signals outlives main.
std::stop_source& StopSource() {
  static auto* const source = new std::stop_source;
  return *source;
}

void ExitBy(int signal) {
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void OnSignal(int signal) {
  const int saved_errno = errno;
  steady_clock::time_point first;
  if (!first_caught.compare_exchange_strong(first, steady_clock::now()) &&
      steady_clock::now() - first > kEchoTime) {
    ExitBy(signal);
  }
  Interrupt(signal);
  errno = saved_errno;
}

// Stop callbacks may lock and allocate, which a signal handler must not.
void RelayRequest() {
  eventfd_t requests = 0;
  while (requests == 0) eventfd_read(stop_descriptor, &requests);
  StopSource().request_stop();
}

void AwaitEndOfInput() {
  std::array<char, 4096> dropped{};
  for (pollfd input{.fd = STDIN_FILENO, .events = POLLIN};;) {
    poll(&input, 1, -1);
    const ssize_t size = read(STDIN_FILENO, dropped.data(), dropped.size());
    if (size == 0 || (size < 0 && errno != EINTR && errno != EAGAIN)) return;
  }
}

}  // namespace

void CatchInterruptions() {
  if (stop_descriptor >= 0) return;
  stop_descriptor = eventfd(first_signal == 0 ? 0 : 1, EFD_CLOEXEC);
  if (stop_descriptor < 0) throw std::system_error(errno, std::generic_category(), "eventfd");
  std::thread(RelayRequest).detach();
  struct sigaction action = {};
  action.sa_handler = OnSignal;
  action.sa_flags = SA_RESTART;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
}

void Interrupt(int signal) {
  int none = 0;
  first_signal.compare_exchange_strong(none, signal);
  if (stop_descriptor >= 0) eventfd_write(stop_descriptor, 1);
}

void InterruptWhenInputEnds() {
  std::thread([] {
    AwaitEndOfInput();
    Interrupt(SIGTERM);
  }).detach();
}

std::stop_token StopToken() { return StopSource().get_token(); }

bool Pause(std::chrono::milliseconds time, const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, stop, time, [] { return false; });
  return !stop.stop_requested();
}

absl::Status Interrupted() { return absl::CancelledError("interrupted"); }

bool WasInterrupted(const absl::Status& status) {
  return absl::IsCancelled(status) && first_signal != 0;
}

void ExitAsInterrupted() { ExitBy(first_signal); }

}  // namespace odeon::cli
