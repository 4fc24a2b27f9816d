#pragma once

#include "odeon/games/arcade/play/play.h"

namespace odeon::arcade {

// What an object's steady components ask of physics for one cycle.
struct Drive {
  Vec velocity;  // On top of the object's own.
  // For one that walks: the way that it would like to turn, and its speed.
  Vec wish;
  Fixed pace = 0;
  bool is_forward = false;
  bool clamps_x = false;
  bool clamps_y = false;
  // A bit for each component that is an active Bounce, or EdgeWrap.
  uint32_t bounces = 0;
  uint32_t wraps = 0;
};

// Runs an object's steady components, which may change its velocity and its angle.
Drive Steer(Play& play, Thing object);

}  // namespace odeon::arcade
