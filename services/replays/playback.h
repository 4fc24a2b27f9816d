#pragma once

// Playing an ended match's log again.

#include <absl/status/status.h>

#include "odeon/services/runner/replayer.h"
#include "odeon/v1/replays.pb.h"

namespace odeon::hosting {

// `response` has its match, and gets the rest.
absl::Status Show(GameCache& games, const LogSource& log, const v1::GetReplayRequest& request,
                  v1::GetReplayResponse& response);

// An error tells what differs from the log or from `stored`.
absl::Status Verify(GameCache& games, const LogSource& log, const v1::Match& stored);
// The same, once `replayer` has read the log.
absl::Status Compare(Replayer& replayer, v1::Match stored);

}  // namespace odeon::hosting
