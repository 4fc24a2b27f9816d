#pragma once

#include <cstdint>
#include <span>

#include "odeon/engine/view.h"

namespace odeon {

// A stable key for all that a seat knows: its views, events and own moves, in order. Two histories
// that it cannot tell apart have one key. Metadata plays no part.
class InformationState {
 public:
  void Observe(const Observation& observation);
  void Play(Move move);

  uint64_t key() const { return key_; }

 private:
  template <class T>
  void Mix(std::span<const T> items);

  uint64_t key_ = 0;
};

}  // namespace odeon
