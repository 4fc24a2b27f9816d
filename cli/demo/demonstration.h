#pragma once

#include <odeon/client.h>

#include <string>
#include <thread>

#include "odeon/cli/output.h"

namespace odeon::cli {

// Keeps a few matches and a small tournament going between bots, slowly enough to watch. As it ends
// it clears them away, so that none is left live. It borrows the output.
class Demonstration {
 public:
  // `server` has the admin's token, and `mark` is the data folder's.
  Demonstration(const ClientOptions& server, const std::string& mark, Output& output);

 private:
  std::jthread thread_;
};

}  // namespace odeon::cli
