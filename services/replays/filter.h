#pragma once

#include <absl/status/statusor.h>

#include "odeon/storage/store.h"
#include "odeon/v1/replays.pb.h"

namespace odeon::hosting {

// The matches of `message` that come after `last`, which is all zero for a first page.
absl::StatusOr<MatchFilter> FilterOf(const v1::ReplayFilter& message, const MatchId& last,
                                     bool newest_first);

}  // namespace odeon::hosting
