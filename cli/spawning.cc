#include "odeon/cli/spawning.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>

namespace odeon::cli {
namespace {

std::vector<char*> Pointers(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  return pointers;
}

}  // namespace

void Descriptor::Reset(int number) {
  if (number_ >= 0) close(number_);
  number_ = number;
}

int OpenPipe(Descriptor& reader, Descriptor& writer) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return errno;
  reader.Reset(ends[0]);
  writer.Reset(ends[1]);
  return 0;
}

int Spawn(Spawning spawning, pid_t& id) {
  const std::vector<int>& streams = spawning.streams;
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
  if (!spawning.folder.empty()) {
    posix_spawn_file_actions_addchdir_np(&files, spawning.folder.c_str());
  }

  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setpgroup(&attributes, spawning.group.value_or(0));
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF |
                               (spawning.group ? POSIX_SPAWN_SETPGROUP : POSIX_SPAWN_SETSID));

  pid_t started = 0;
  const int error =
      posix_spawn(&started, spawning.words[0].c_str(), &files, &attributes,
                  Pointers(spawning.words).data(), Pointers(spawning.environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  if (error == 0) id = started;
  return error;
}

std::string Ending::Text() const {
  if (status) return fmt::format("exited with status {}", *status);
  if (!signal) return "exited";
  const char* const name = sigabbrev_np(*signal);
  return name == nullptr ? fmt::format("was killed by signal {}", *signal)
                         : fmt::format("was killed by SIG{}", name);
}

std::optional<Ending> EndingOf(pid_t child) {
  siginfo_t info = {};
  // It fails if this process was started with SIGCHLD ignored, and the child is gone.
  if (waitid(P_PID, child, &info, WEXITED | WNOHANG | WNOWAIT) != 0) return Ending();
  if (info.si_pid == 0) return std::nullopt;
  if (info.si_code == CLD_EXITED) return Ending{.status = info.si_status};
  return Ending{.signal = info.si_status};
}

void Reap(pid_t child) {
  while (child != 0 && waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
  }
}

}  // namespace odeon::cli
