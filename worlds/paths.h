#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "odeon/worlds/world.h"

namespace odeon {

// A shortest way, with both its ends: places on a grid, or indexes of nodes in a network.
struct Path {
  double length = 0;
  std::vector<Place> places;
  std::vector<int32_t> nodes;
};

// Both give nothing where there is no way, and throw WorldError once they are cancelled.

// Over the floor, and across the edges of a world that wraps. A diagonal step costs the square root
// of 2, and needs floor on both its sides. Throws WorldError for an end that is not on the floor,
// and unless the world is an orthogonal or isometric grid.
std::optional<Path> FindPath(const World& world, Place from, Place to, bool diagonal,
                             const Cancelled& cancelled = {});

// In hops, along edges in either direction. Throws WorldError for an unknown node, and for a grid.
std::optional<Path> FindPath(const World& world, std::string_view from_id, std::string_view to_id,
                             const Cancelled& cancelled = {});

}  // namespace odeon
