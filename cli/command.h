#pragma once

#include <absl/status/status.h>

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "odeon/cli/context.h"
#include "odeon/cli/usage.h"

namespace odeon::cli {

// One thing that the program does. Each has a file under commands/ and a line in commands.cc.
class Command {
 public:
  virtual ~Command() = default;

  // Names the command's own parameters, which are read into its members before Run.
  virtual void Declare(Usage& usage) = 0;
  // InvalidArgument means wrong usage, and Cancelled that the program was told to stop.
  virtual absl::Status Run(Context& context) = 0;
};

struct CommandEntry {
  // Which of the flags --data, --server and --token bear on a command.
  enum class Uses : uint8_t { kDataFolder, kServer };

  std::string_view name;  // One word, or its group's and its own: "game list".
  std::string_view summary;
  Uses uses;
  std::unique_ptr<Command> (*make)();
};

// In the order of the help.
std::span<const CommandEntry> Commands();

}  // namespace odeon::cli
