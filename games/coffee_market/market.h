#pragma once

#include <odeon/game.h>

namespace odeon::coffee_market {

struct Town : Entity {};
struct Shop : Entity {};

// As an economy's goods.
enum class Drink : uint8_t { kCoffee, kTea, kCocoa };
inline constexpr int kDrinks = 3;

inline constexpr int kMostPrice = 15;

// The towns and their shops. A state holds all that the rules need of the network, since a forward
// model has none. Arrays go by drink, but for `roads`, which goes by town.
struct Market {
  Market(GameBuilder& game, int most_towns, int most_takings);

  // Copies the state's world, which is a district.
  void Found(Impact& s) const;
  // Restocks the shops, renews the towns' orders, and draws the day's prices.
  void Open(Impact& s) const;

  Pool<Town> towns;
  Pool<Shop> shops;
  Attribute<Town, Flag, true> roads;
  Attribute<Town, Range, true> supply;
  Attribute<Town, Range, true> demand;
  Attribute<Town, Range, true> orders;  // The cups that it still wants today.
  Attribute<Town, Range, true> offer;   // What it pays for one.
  Attribute<Shop, Pool<Town>> town_of;
  Attribute<Shop, Range, true> stock;
  Attribute<Shop, Range, true> price;
  Attribute<Shop, Range> till;
  Stream trade;
};

}  // namespace odeon::coffee_market
