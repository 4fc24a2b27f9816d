#pragma once

#include <absl/status/status.h>

#include "odeon/services/runner/replayer.h"
#include "odeon/storage/store.h"
#include "odeon/v1/replays.pb.h"

namespace odeon::hosting {

// Plays one ended match's log again, once.
class Playback {
 public:
  Playback(Store& store, GameCache& games, const MatchId& id)
      : store_(store), id_(id), replayer_(games) {}

  // `response` has its match, and gets the rest.
  absl::Status Show(const v1::GetReplayRequest& request, v1::GetReplayResponse& response);
  // An error tells what differs from the log or from `stored`.
  absl::Status Verify(const v1::Match& stored);

 private:
  absl::Status Play(const Replayer::Visitor& visit);

  Store& store_;
  MatchId id_;
  Replayer replayer_;
};

}  // namespace odeon::hosting
