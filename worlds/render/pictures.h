#pragma once

#include "odeon/worlds/render/canvas.h"
#include "odeon/worlds/world.h"

namespace odeon::render {

// Each has at most `most_pixels` along a side.
Canvas GridPicture(const World& world, int most_pixels);
Canvas NetworkPicture(const World& world, int most_pixels);

}  // namespace odeon::render
