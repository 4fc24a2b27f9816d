#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "odeon/games/arcade/play/finder.h"
#include "odeon/games/arcade/play/stage.h"

namespace odeon::arcade {

// Two things that have touched in this cycle.
struct Touch {
  Thing object;
  Thing other;
  bool is_new = false;  // They did not when the last cycle sensed them.
};

// What a component knows as it works.
struct Cast {
  static Cast Of(const Stage& stage, Thing self) { return {{self}, stage.SeatOf(self)}; }

  Thing self() const { return bound[kSelf]; }

  std::array<Thing, kBindings> bound;
  int seat = 0;
  int index = 0;
  int columns = 0;
  Fixed score = 0;
};

// A component that is to act, or to have its effects.
struct Firing {
  const Component* component;
  Cast cast;
};

// All that a step works with, besides the state. It can be used again, which saves allocating.
struct Scratch {
  Finder finder;
  std::vector<Touch> touches;  // In both orders, sorted, once physics is done.
  std::vector<Firing> firings;
  std::vector<Thing> targets;
};

struct Play {
  std::span<const Touch> TouchesOf(Thing object) const {
    return std::ranges::equal_range(scratch.touches, object, {}, &Touch::object);
  }

  Stage stage;
  Scratch& scratch;
  uint64_t sounds = 0;
};

}  // namespace odeon::arcade
