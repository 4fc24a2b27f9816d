#include "odeon/games/coffee_market/market.h"

#include <absl/strings/numbers.h>

#include <algorithm>
#include <string>

#include "odeon/worlds/generators/economy.h"

namespace odeon::coffee_market {
namespace {

constexpr int kShopsInATown = 2;
constexpr int kMostLevel = EconomyOptions::kMaxLevel;
constexpr Range kLevels{0, kMostLevel};
constexpr Range kPrices{0, kMostPrice};

// A day's price is one of this many, from the least that supply or demand allows.
constexpr int kPriceSpread = 3;
constexpr int kScarcePrice = 12;
constexpr int kLeastOffer = 4;
static_assert(kLeastOffer + kMostLevel + kPriceSpread - 1 == kMostPrice);
static_assert(EconomyOptions::kGoods.size() == kDrinks);

}  // namespace

Market::Market(GameBuilder& game, int most_towns, int most_takings)
    : towns(game.Pool<Town>("town", most_towns)),
      shops(game.Pool<Shop>("shop", kShopsInATown * most_towns)),
      roads(game.Array(towns, "roads", most_towns, kFlag, kEveryone)),
      supply(game.Array(towns, "supply", kDrinks, kLevels, kEveryone)),
      demand(game.Array(towns, "demand", kDrinks, kLevels, kEveryone)),
      orders(game.Array(towns, "orders", kDrinks, Range{0, 2 * kMostLevel}, kEveryone)),
      offer(game.Array(towns, "offer", kDrinks, kPrices, kEveryone)),
      town_of(game.Attribute(shops, "town", towns, kEveryone)),
      stock(game.Array(shops, "stock", kDrinks, kLevels, kEveryone)),
      price(game.Array(shops, "price", kDrinks, kPrices, kEveryone)),
      till(game.Attribute(shops, "till", Range{0, most_takings}, kEveryone)),
      trade(game.Stream("trade")) {
  game.Annotate(towns, "links", "roads");
  game.Annotate(kScene, "elements", "coffee tea cocoa");
  game.Annotate(kScene, "hide", "supply demand till");
}

void Market::Found(Impact& s) const {
  const WorldParts& district = s.world().parts();
  s.Annotate(kScene, "district", district.title, kEveryone);
  for (const Node& node : district.nodes) {
    const Town town = s.Create(towns);
    const std::string_view name = PropertyOf(node.properties, "name");
    s.Annotate(towns, town, "node", node.id, kEveryone);
    s.Annotate(towns, town, "name", name.empty() ? PropertyOf(node.properties, "label") : name,
               kEveryone);
    const auto level_of = [&](const std::string& property) {
      int level = 0;
      if (!absl::SimpleAtoi(std::string(PropertyOf(node.properties, property)), &level)) {
        return s.Draw(trade, kMostLevel + 1);
      }
      return std::clamp(level, 0, kMostLevel);
    };
    for (int drink = 0; drink < kDrinks; ++drink) {
      const std::string good = EconomyOptions::kGoods[drink];
      s.Set(supply, town, drink, level_of("supply_" + good));
      s.Set(demand, town, drink, level_of("demand_" + good));
    }
    for (int i = 0; i < kShopsInATown; ++i) s.Set(town_of, s.Create(shops), town);
  }
  for (const Edge& edge : district.edges) {
    s.Set(roads, Town{{edge.from + 1}}, edge.to, true);
    s.Set(roads, Town{{edge.to + 1}}, edge.from, true);
  }
}

void Market::Open(Impact& s) const {
  for (int drink = 0; drink < kDrinks; ++drink) {
    for (const Town town : s.All(towns)) {
      const int wanted = s.Get(demand, town, drink);
      s.Set(orders, town, drink, 2 * wanted);
      s.Set(offer, town, drink, kLeastOffer + wanted + s.Draw(trade, kPriceSpread));
    }
    for (const Shop shop : s.All(shops)) {
      const int made = s.Get(supply, s.Get(town_of, shop), drink);
      s.Set(stock, shop, drink, made);
      s.Set(price, shop, drink, kScarcePrice - made + s.Draw(trade, kPriceSpread));
    }
  }
}

}  // namespace odeon::coffee_market
