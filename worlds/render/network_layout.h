#pragma once

#include <vector>

#include "odeon/worlds/render/canvas.h"
#include "odeon/worlds/world.h"

namespace odeon::render {

// A point for each node, at any scale, with y downwards. Where most nodes have the properties "x"
// and "y", or "longitude" and "latitude", in any case, those place them.
std::vector<Point> LayOut(const World& network);

}  // namespace odeon::render
