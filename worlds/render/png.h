#pragma once

#include <string>

#include "odeon/worlds/world.h"

namespace odeon {

// A picture of any world, as the bytes of a PNG file with at most `most_pixels` along a side. It
// needs no tileset's images. Throws WorldError unless `most_pixels` is from 1 to 8,192.
std::string RenderPng(const World& world, int most_pixels = 1024);

}  // namespace odeon
