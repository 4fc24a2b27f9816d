#pragma once

#include <odeon/client.h>

#include "odeon/cli/usage.h"

namespace odeon::cli {

// Adds the flags that give new matches a clock, a delay for watchers, and a place in the store for
// good. They borrow `matches`.
void AddClockFlags(MatchOptions& matches, Usage& usage);

}  // namespace odeon::cli
