#pragma once

#include "odeon/worlds/world.h"

namespace odeon::coffee_market {

// The part of a network that is traded on: up to `most_towns` nodes of its largest component, those
// nearest to that component's first. It is connected, and has no loops or parallel edges. Its title
// says which part it is.
World DistrictOf(const World& network, int most_towns, const Cancelled& cancelled);

}  // namespace odeon::coffee_market
