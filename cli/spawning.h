#pragma once

// The system's calls for starting other programs and waiting for them.

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

namespace odeon::cli {

// Owns a file descriptor.
class Descriptor {
 public:
  Descriptor() = default;
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { Reset(); }

  int get() const { return number_; }
  void Reset(int number = -1);

 private:
  int number_ = -1;
};

struct Spawning {
  std::vector<std::string> words;  // They begin with the program's path.
  std::vector<std::string> environment;
  // Its descriptors from 0 to at most 3, where -1 is /dev/null. It inherits no others.
  std::vector<int> streams;
  // 0 for a new one. Without any it has a session of its own, and so no terminal.
  std::optional<pid_t> group;
  std::string folder;  // The current one if empty.
};

// These return 0 or an errno. A program inherits no way of treating signals.
int OpenPipe(Descriptor& reader, Descriptor& writer);
int Spawn(Spawning spawning, pid_t& id);

// How a child has ended.
struct Ending {
  std::optional<int> status;
  std::optional<int> signal;

  // As in "exited with status 3" and "was killed by SIGSEGV".
  std::string Text() const;
};

// Nothing while it runs. Its id stays taken until it is reaped.
std::optional<Ending> EndingOf(pid_t child);
// Waits for it. 0 is none.
void Reap(pid_t child);

}  // namespace odeon::cli
