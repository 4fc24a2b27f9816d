#pragma once

#include <absl/status/status.h>
#include <odeon/client.h>

#include <chrono>
#include <string>
#include <vector>

#include "odeon/cli/context.h"
#include "odeon/cli/usage.h"

namespace odeon::cli {

// Matches between bots that run in this process, and the report of them.
class BotMatches {
 public:
  // Adds BOT... and the flags of a run. They borrow this object.
  void Declare(Usage& usage);
  // For the caller to say what is played.
  MatchOptions& matches() { return matches_; }

  absl::Status Run(Context& context);

 private:
  std::vector<std::string> bots_;
  MatchOptions matches_;
  PlayOptions play_;
  std::chrono::microseconds patience_ = ClientOptions().patience;
};

}  // namespace odeon::cli
