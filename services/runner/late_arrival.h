#pragma once

#include <cstdint>
#include <memory>

#include "odeon/services/runner/metrics.h"
#include "odeon/services/runner/peer.h"
#include "odeon/services/runner/seat_tokens.h"
#include "odeon/storage/store.h"

namespace odeon::hosting {

// A seat that is taken when its match is no longer live.
struct LateArrival {
  std::shared_ptr<const Frame> frame;
  const v1::Command* take = nullptr;  // In the frame.
  SeatId seat;
  uint32_t handle = 0;

  // Reads the store.
  void TellEnd(Store& store, Metrics& metrics) const;
};

}  // namespace odeon::hosting
