#include "odeon/cli/keyboard.h"

#include <poll.h>
#include <unistd.h>

namespace odeon::cli {

std::optional<std::string> ReadLine(size_t most_bytes, const std::function<bool()>& cancelled) {
  constexpr int kPollMillis = 20;
  std::string line;
  while (!cancelled()) {
    pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
    if (poll(&input, 1, kPollMillis) <= 0) continue;
    char byte = 0;
    if (read(STDIN_FILENO, &byte, 1) != 1) return line.empty() ? std::nullopt : std::optional(line);
    if (byte == '\n') return line;
    if (line.size() <= most_bytes) line += byte;
  }
  return std::nullopt;
}

}  // namespace odeon::cli
