#pragma once

#include <array>

#include "odeon/worlds/place.h"

namespace odeon {

// One step north, east, south and west.
inline constexpr std::array<Place, 4> kCompass = {{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};

}  // namespace odeon
