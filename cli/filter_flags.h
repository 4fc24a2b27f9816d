#pragma once

#include "odeon/cli/usage.h"
#include "odeon/v1/replays.pb.h"

namespace odeon::cli {

// Adds the flags that choose among ended matches. They borrow `filter`.
void AddFilterFlags(v1::ReplayFilter& filter, Usage& usage);

}  // namespace odeon::cli
