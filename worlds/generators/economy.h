#pragma once

#include <array>

#include "odeon/worlds/random.h"
#include "odeon/worlds/world.h"

namespace odeon {

struct EconomyOptions {
  static constexpr int kMaxTowns = 100'000;
  static constexpr std::array kGoods = {"coffee", "tea", "cocoa"};
  static constexpr int kMaxLevel = 9;  // Of supply and demand.

  int towns = 12;
  int routes = 400'000;  // As NetworkOptions::links.
};

// A Network whose nodes are towns. Each has a "name", and for each good, properties such as
// "supply_tea" and "demand_tea": it has plenty of one good, and wants the others. Throws WorldError
// for a size that it cannot have, and once it is cancelled.
WorldParts Economy(const EconomyOptions& options, Random& random, const Cancelled& cancelled = {});

}  // namespace odeon
