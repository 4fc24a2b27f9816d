#pragma once

#include "odeon/cli/usage.h"
#include "odeon/services/server/server.h"

namespace odeon::cli {

// The defaults, with half of this machine's memory as the budget.
hosting::Limits DefaultLimits();

// Adds a flag for each of a server's limits, and for its retention. They borrow `options`.
void AddLimitFlags(ServerOptions& options, Usage& usage);

}  // namespace odeon::cli
