#pragma once

#include "odeon/services/replays/replays.h"
#include "odeon/services/runner/runner.h"
#include "odeon/services/server/open_streams.h"

namespace odeon::hosting {

// What stands behind the gRPC services.
struct Backend {
  const Limits& limits;
  Metrics& metrics;
  GameCache& games;
  TaskPool& pool;
  Runner& runner;
  Replays& replays;
  OpenStreams& streams;
};

}  // namespace odeon::hosting
