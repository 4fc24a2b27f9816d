#pragma once

#include "odeon/services/runner/peer.h"

namespace odeon::hosting {

// A frame with the request that its commands lie in.
struct OwnedFrame : Frame {
  v1::PlayRequest request;
};

}  // namespace odeon::hosting
