#pragma once

#include <cstdint>
#include <memory>

#include "odeon/engine/chance.h"
#include "odeon/engine/kind.h"
#include "odeon/worlds/outline.h"

namespace odeon {

// A world that the rules have asked for, as its maker gets it. It borrows all that it is given.
class WorldOrder {
 public:
  WorldOrder(int32_t number, Chance& chance, const GivenWorld* given, const Cancelled& cancelled)
      : number_(number), chance_(chance), given_(given), cancelled_(cancelled) {}

  // As Impact::RequestWorld gave it.
  int32_t number() const { return number_; }
  // For a generator: 64 bits that follow from the match's seed and that number, and are as secret.
  // The stream must serve nothing else.
  uint64_t Seed(const Stream& stream) const;
  // Loads a level of the world that the match was given, counted from 0. Throws WorldError.
  std::shared_ptr<const World> Level(int index) const;
  // For work that takes long.
  const Cancelled& cancelled() const { return cancelled_; }

 private:
  int32_t number_;
  Chance& chance_;
  const GivenWorld* given_;
  const Cancelled& cancelled_;
};

}  // namespace odeon
