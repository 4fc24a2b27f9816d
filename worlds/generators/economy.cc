#include "odeon/worlds/generators/economy.h"

#include <string>

#include "odeon/worlds/checkpoint.h"
#include "odeon/worlds/generators/network.h"

namespace odeon {
namespace {

constexpr std::array kStems = {"Ash",  "Birch", "Clay", "Dun",  "Elm", "Fern", "Glen",  "Hazel",
                               "Iron", "Kiln",  "Lark", "Mill", "Nor", "Oak",  "Stone", "Wend"};
constexpr std::array kEndings = {"bury", "by",    "dale",  "field", "ford",
                                 "gate", "haven", "mouth", "wick"};

// The two lists have no factor in common, so every name is used before one gets a number.
std::string TownName(size_t town, size_t first) {
  const size_t round = town / (kStems.size() * kEndings.size());
  const std::string name = std::string(kStems[(first + 7 * town) % kStems.size()]) +
                           kEndings[(first + town) % kEndings.size()];
  return round == 0 ? name : name + " " + std::to_string(round + 1);
}

}  // namespace

WorldParts Economy(const EconomyOptions& options, Random& random, const Cancelled& cancelled) {
  if (options.towns < 1 || options.towns > EconomyOptions::kMaxTowns) {
    throw WorldError("an economy has from 1 to 100,000 towns");
  }
  Checkpoint checkpoint(cancelled);
  WorldParts economy = Network({options.towns, options.routes}, random, cancelled);
  const auto level = [&](int least, int most) {
    return std::to_string(least + random.Below(most - least + 1));
  };
  constexpr int kMost = EconomyOptions::kMaxLevel;
  const auto& goods = EconomyOptions::kGoods;
  const size_t first_name = random.Below(kStems.size() * kEndings.size());
  for (size_t town = 0; town < economy.nodes.size(); ++town) {
    checkpoint.Pass();
    Properties& properties = economy.nodes[town].properties;
    properties.emplace_back("name", TownName(town, first_name));
    // The first towns take a good each, so that even a small economy has something to trade.
    const size_t made = town < goods.size() ? town : random.Below(goods.size());
    for (size_t good = 0; good < goods.size(); ++good) {
      const std::string name = goods[good];
      properties.emplace_back("supply_" + name, good == made ? level(6, kMost) : level(0, 3));
      properties.emplace_back("demand_" + name, good == made ? level(0, 2) : level(3, kMost));
    }
  }
  return economy;
}

}  // namespace odeon
