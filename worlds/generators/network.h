#pragma once

#include "odeon/worlds/random.h"
#include "odeon/worlds/world.h"

namespace odeon {

struct NetworkOptions {
  int nodes = 50;
  // The share of neighbouring nodes that are joined beyond what connects them all, in millionths.
  int links = 300'000;
};

// A connected network on a plane, with no loops or parallel edges. Nodes have the ids "0", "1" and
// so on, and the properties "x" and "y"; edges have "distance". Throws WorldError for a size that
// no world can have, and once it is cancelled.
WorldParts Network(const NetworkOptions& options, Random& random, const Cancelled& cancelled = {});

}  // namespace odeon
