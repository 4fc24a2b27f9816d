#pragma once

#include <absl/status/statusor.h>

#include <memory>
#include <string>
#include <vector>

#include "odeon/cli/command.h"

namespace odeon::cli {

// What a command line asks for: a command that is ready to run, or else some help to print.
struct Request {
  std::unique_ptr<Command> command;
  CommonFlags flags;
  std::string help;
  bool incomplete = false;  // The help was not asked for: no command was named.
};

// `words` are those after the program's name. Reads the environment too. Errors are
// InvalidArgument.
absl::StatusOr<Request> ReadCommandLine(const std::string& program, std::vector<std::string> words);

// Those that its help shows.
std::vector<std::string> FlagsOf(const CommandEntry& entry);

}  // namespace odeon::cli
