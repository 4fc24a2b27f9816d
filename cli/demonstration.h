#pragma once

#include <odeon/client.h>

#include <stop_token>
#include <thread>
#include <vector>

#include "odeon/cli/output.h"

namespace odeon::cli {

// Keeps one match of each of a few games going between random bots, slowly enough to watch. As it
// ends they are played out at full speed, so that none is left live. It borrows the output.
class Demonstration {
 public:
  Demonstration(const ClientOptions& server, Output& output);
  ~Demonstration();

 private:
  std::stop_source hurry_;
  std::stop_source abandon_;
  std::vector<std::jthread> tables_;
};

}  // namespace odeon::cli
