#pragma once

#include <sys/types.h>

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace odeon {

using Words = std::vector<std::string>;
// Changes to this process's environment. An empty value removes the variable.
using Environment = std::map<std::string, std::string>;

struct Outcome {
  int status = -1;  // The exit status, or -1 after a signal.
  int signal = 0;
  std::string out;
  std::string err;
};

// A child process with pipes for its three streams. It is killed with this object, or with the
// test. A wait throws std::runtime_error after a minute, or once it can no longer end.
class Process {
 public:
  // `words` begins with the program's path.
  explicit Process(Words words, const Environment& environment = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  pid_t id() const { return id_.value(); }
  void Type(std::string_view text) const;
  void Signal(int signal) const;
  void CloseInput();
  // As a reader that has had enough does.
  void CloseOutput();

  // These return what has come since their last call, up to the end of `text`.
  std::string AwaitOutput(std::string_view text);
  std::string AwaitError(std::string_view text);
  void AwaitEndOfOutput();

  // Closes the input and waits for the exit. The outcome holds all that was written.
  Outcome Finish();

 private:
  struct Stream {
    int descriptor = -1;
    std::string text;
    size_t seen = 0;
  };

  std::string Await(Stream& stream, std::string_view text);
  void ReadSome();

  std::optional<pid_t> id_;
  int input_ = -1;
  Stream out_;
  Stream err_;
};

}  // namespace odeon
