#include "cli/process.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <stdexcept>
#include <utility>

namespace odeon {
namespace {

constexpr int kPatienceMs = 60'000;

void Close(int& descriptor) {
  if (descriptor >= 0) close(std::exchange(descriptor, -1));
}

std::array<int, 2> Pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::runtime_error("cannot make a pipe");
  return ends;
}

Words Variables(const Environment& changes) {
  Words variables;
  for (char** each = environ; *each != nullptr; ++each) {
    const std::string variable = *each;
    if (!changes.contains(variable.substr(0, variable.find('=')))) variables.push_back(variable);
  }
  for (const auto& [name, value] : changes) {
    if (!value.empty()) variables.emplace_back(name).append("=").append(value);
  }
  return variables;
}

std::vector<char*> Pointers(Words& words) {
  std::vector<char*> pointers(words.size() + 1);
  for (size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();
  return pointers;
}

}  // namespace

Process::Process(Words words, const Environment& environment) {
  // Typing to a child that has exited must not end the test.
  std::signal(SIGPIPE, SIG_IGN);
  Words variables = Variables(environment);
  const std::vector<char*> argv = Pointers(words);
  const std::vector<char*> envp = Pointers(variables);
  const std::array in = Pipe();
  const std::array out = Pipe();
  const std::array err = Pipe();
  const pid_t id = fork();
  if (id < 0) throw std::runtime_error("cannot start " + words[0]);
  if (id == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (const int signal : {SIGINT, SIGTERM, SIGPIPE}) std::signal(signal, SIG_DFL);
    dup2(in[0], STDIN_FILENO);
    dup2(out[1], STDOUT_FILENO);
    dup2(err[1], STDERR_FILENO);
    execve(argv[0], argv.data(), envp.data());
    _exit(127);
  }
  for (const int childs_end : {in[0], out[1], err[1]}) close(childs_end);
  id_ = id;
  input_ = in[1];
  out_.descriptor = out[0];
  err_.descriptor = err[0];
}

Process::~Process() {
  Signal(SIGKILL);
  if (id_) waitpid(*id_, nullptr, 0);
  Close(input_);
  Close(out_.descriptor);
  Close(err_.descriptor);
}

void Process::Type(std::string_view text) const {
  for (ssize_t written = 0; !text.empty(); text.remove_prefix(written)) {
    written = write(input_, text.data(), text.size());
    if (written < 0) return;
  }
}

void Process::Signal(int signal) const {
  if (id_) kill(*id_, signal);
}

void Process::CloseInput() { Close(input_); }

void Process::CloseOutput() { Close(out_.descriptor); }

std::string Process::AwaitOutput(std::string_view text) { return Await(out_, text); }

std::string Process::AwaitError(std::string_view text) { return Await(err_, text); }

void Process::AwaitEndOfOutput() {
  while (out_.descriptor >= 0) ReadSome();
}

Outcome Process::Finish() {
  CloseInput();
  while (out_.descriptor >= 0 || err_.descriptor >= 0) ReadSome();
  int status = 0;
  waitpid(std::exchange(id_, std::nullopt).value(), &status, 0);
  return {.status = WIFEXITED(status) ? WEXITSTATUS(status) : -1,
          .signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0,
          .out = out_.text,
          .err = err_.text};
}

std::string Process::Await(Stream& stream, std::string_view text) {
  while (stream.text.find(text, stream.seen) == std::string::npos) {
    if (stream.descriptor < 0) {
      throw std::runtime_error("\"" + std::string(text) + "\" never came:\n" + out_.text +
                               err_.text);
    }
    ReadSome();
  }
  const size_t start =
      std::exchange(stream.seen, stream.text.find(text, stream.seen) + text.size());
  return stream.text.substr(start, stream.seen - start);
}

// From both streams, so that the child never blocks on the one that is not awaited.
void Process::ReadSome() {
  const std::array streams = {&out_, &err_};
  std::array<pollfd, 2> ready = {{{out_.descriptor, POLLIN}, {err_.descriptor, POLLIN}}};
  if (poll(ready.data(), ready.size(), kPatienceMs) == 0) {
    throw std::runtime_error("the process has gone silent:\n" + out_.text + err_.text);
  }
  for (size_t i = 0; i < streams.size(); ++i) {
    if (ready[i].revents == 0) continue;
    std::array<char, 65'536> bytes{};
    const ssize_t size = read(ready[i].fd, bytes.data(), bytes.size());
    if (size > 0) {
      streams[i]->text.append(bytes.data(), size);
    } else {
      Close(streams[i]->descriptor);
    }
  }
}

}  // namespace odeon
