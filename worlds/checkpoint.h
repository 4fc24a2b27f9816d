#pragma once

#include <cstdint>

#include "odeon/worlds/world.h"

namespace odeon {

// Lets a tight loop heed cancellation without asking at every turn. It borrows `cancelled`.
class Checkpoint {
 public:
  explicit Checkpoint(const Cancelled& cancelled) : cancelled_(cancelled) {}

  // Counts some work. Throws WorldError once it is cancelled; the first call always asks.
  void Pass(int64_t work = 1) {
    until_asking_ -= work;
    if (until_asking_ > 0) return;
    until_asking_ = kBetweenAsking;
    if (cancelled_ && cancelled_()) throw WorldError("the work was cancelled");
  }

 private:
  static constexpr int64_t kBetweenAsking = 16'384;

  const Cancelled& cancelled_;
  int64_t until_asking_ = 0;
};

}  // namespace odeon
