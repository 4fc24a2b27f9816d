#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "odeon/worlds/world.h"

namespace odeon {

// What one file or generator gives: a world, or several that are its levels. Never empty.
using Levels = std::vector<std::shared_ptr<const World>>;

// What can be known of some levels without loading them. It is enough to lay out a game's state.
struct WorldOutline {
  // That of the only level, or else the BLAKE2b hash of all the levels' digests.
  std::string digest;
  WorldParts::Shape shape = WorldParts::Shape::kOrthogonal;
  int levels = 0;
  // The most that any level has.
  int width = 0;
  int height = 0;
  int objects = 0;
  int nodes = 0;
  int edges = 0;

  friend bool operator==(const WorldOutline&, const WorldOutline&) = default;
};

// Throws WorldError if there are none, or they differ in shape.
WorldOutline OutlineOf(std::span<const std::shared_ptr<const World>> levels);

// The world that a match is given, to be loaded a level at a time.
struct GivenWorld {
  WorldOutline outline;
  // Levels count from 0. It may block, is safe on any thread, and throws WorldError, also once it
  // is cancelled. Empty where only the outline is at hand.
  std::function<std::shared_ptr<const World>(int level, const Cancelled&)> load;

  // Of levels that are in memory.
  static GivenWorld Of(Levels levels);
};

}  // namespace odeon
