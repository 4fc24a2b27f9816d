#include <odeon/game.h>

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "odeon/games/coffee_market/district.h"
#include "odeon/games/coffee_market/market.h"
#include "odeon/worlds/generators/economy.h"

namespace odeon {
namespace coffee_market {
namespace {

constexpr int kPurse = 40;
constexpr int kBag = 10;

int At(Drink drink) { return static_cast<int>(drink); }

std::vector<std::string> Numbered(int count) {
  std::vector<std::string> names;
  for (int number = 1; number <= count; ++number) names.push_back(std::to_string(number));
  return names;
}

// Makes the district, of the network that the match was given or else of a new economy.
struct Land {
  World operator()(const WorldOrder& order) const {
    if (given) return DistrictOf(*order.Level(0), towns, order.cancelled());
    Random random(order.Seed(stream));
    return DistrictOf(World(Economy({.towns = towns}, random)), towns, order.cancelled());
  }

  bool given;
  int towns;
  Stream stream;
};

struct Traders {
  Traders(GameBuilder& game, const Kind<Actor>& all, const Market& market, int hours, int most_gain)
      : all(all),
        town(game.Attribute(all, "town", market.towns, kEveryone)),
        hours(game.Attribute(all, "hours", Range{0, hours}, kEveryone)),
        coins(game.Attribute(all, "coins", Range{0, kPurse + most_gain}, kEveryone)),
        cups(game.Array(all, "cups", kDrinks, Range{0, kBag}, kEveryone)) {}

  int RoomOf(const State& s, Actor me) const {
    int room = kBag;
    for (int drink = 0; drink < kDrinks; ++drink) room -= s.Get(cups, me, drink);
    return room;
  }

  void Trade(Impact& s, Actor me, Drink drink, int more_cups, int price) const {
    s.Set(cups, me, At(drink), s.Get(cups, me, At(drink)) + more_cups);
    s.Add(coins, me, -more_cups * price);
    s.Reward(me, -more_cups * price);
  }

  Kind<Actor> all;
  Attribute<Actor, Pool<Town>> town;
  Attribute<Actor, Range> hours;  // Left today.
  Attribute<Actor, Range> coins;
  Attribute<Actor, Range, true> cups;
};

void DeclareActions(GameBuilder& game, const Market& market, const Traders& traders) {
  const Names<Drink> drinks{"coffee", "tea", "cocoa"};
  const Range amounts{1, kBag};
  const auto has_time = [=](const State& s, Actor me) { return s.Get(traders.hours, me) > 0; };

  const auto most_to_buy = [=](const State& s, Actor me, Shop shop, Drink drink) {
    return std::min({s.Get(market.stock, shop, At(drink)), traders.RoomOf(s, me),
                     s.Get(traders.coins, me) / std::max(s.Get(market.price, shop, At(drink)), 1)});
  };
  const auto update_trader = [=](Impact& s, Actor me, Shop shop, Drink drink, int amount) {
    traders.Trade(s, me, drink, amount, s.Get(market.price, shop, At(drink)));
  };
  const auto update_shop = [=](Impact& s, Actor, Shop shop, Drink drink, int amount) {
    s.Set(market.stock, shop, At(drink), s.Get(market.stock, shop, At(drink)) - amount);
    s.Add(market.till, shop, amount * s.Get(market.price, shop, At(drink)));
  };
  game.Action("buy")
      .When(has_time)
      .Choose("shop", market.shops,
              [=](const State& s, Actor me, Shop shop) {
                return s.Get(market.town_of, shop) == s.Get(traders.town, me);
              })
      .Choose("drink", drinks)
      .Choose("amount", amounts,
              [=](const State& s, Actor me, Shop shop, Drink drink, int amount) {
                return amount <= most_to_buy(s, me, shop, drink);
              })
      .Then(update_trader, update_shop);

  game.Action("sell")
      .When(has_time)
      .Choose("drink", drinks)
      .Choose("amount", amounts,
              [=](const State& s, Actor me, Drink drink, int amount) {
                return amount <= s.Get(traders.cups, me, At(drink)) &&
                       amount <= s.Get(market.orders, s.Get(traders.town, me), At(drink));
              })
      .Then([=](Impact& s, Actor me, Drink drink, int amount) {
        const Town here = s.Get(traders.town, me);
        traders.Trade(s, me, drink, -amount, s.Get(market.offer, here, At(drink)));
        s.Set(market.orders, here, At(drink), s.Get(market.orders, here, At(drink)) - amount);
      });

  game.Action("travel")
      .When(has_time)
      .Choose("town", market.towns,
              [=](const State& s, Actor me, Town to) {
                return s.Get(market.roads, s.Get(traders.town, me), to.index());
              })
      .Then([=](Impact& s, Actor me, Town to) { s.Set(traders.town, me, to); });

  game.Action("wait").When(has_time).Then().AsDefault();
}

// Cups count for less than coins, and less again for a journey, so that a search does sell them.
double WorthOfBag(const State& s, const Market& market, const Traders& traders, Actor me,
                  int hours_left) {
  const Town here = s.Get(traders.town, me);
  double worth = 0;
  for (int drink = 0; drink < kDrinks; ++drink) {
    double best = 0;
    for (const Town town : s.All(market.towns)) {
      const int trip = town == here ? 0 : s.Get(market.roads, here, town.index()) ? 1 : 2;
      if (trip >= hours_left) continue;
      const int cups = std::min(s.Get(traders.cups, me, drink), s.Get(market.orders, town, drink));
      best = std::max(best, (0.85 - 0.1 * trip) * cups * s.Get(market.offer, town, drink));
    }
    worth += best;
  }
  return worth;
}

// An action costs its trader an hour, and a step that all decline costs everyone one. A day lasts
// while anyone has hours, so being quick gains a trader none.
void DeclareTime(GameBuilder& game, const Market& market, const Traders& traders, int days,
                 int hours, const Land& land) {
  const auto days_left = game.Attribute(kScene, "days_left", Range{0, days}, kEveryone);
  const auto begin_day = [=](Impact& s) {
    s.Add(days_left, -1);
    market.Open(s);
    for (const Actor trader : traders.all) s.Set(traders.hours, trader, hours);
  };
  const WorldSource source = game.Worlds(land, [=](Impact& s) {
    market.Found(s);
    for (const Actor trader : traders.all) {
      s.Set(traders.town, trader, Town{{1}});
      s.Set(traders.coins, trader, kPurse);
    }
    s.Set(days_left, days);
    begin_day(s);
  });
  game.OnStart([=](Impact& s) { s.RequestWorld(source, 0); });
  game.AfterStep([=](Impact& s) {
    bool goes_on = false;
    for (const Actor trader : traders.all) {
      const bool spends = s.moves().empty() || s.moves()[0].seat == trader.index();
      if (spends && s.Get(traders.hours, trader) > 0) s.Add(traders.hours, trader, -1);
      goes_on = goes_on || s.Get(traders.hours, trader) > 0;
    }
    if (!goes_on && s.Get(days_left) > 0) begin_day(s);
  });
  game.TakeFirstAnswer();
  game.StepLimit(traders.all.count * days * hours);

  game.Heuristic("The profit so far, and most of what the cups in the bag could soon be sold for.",
                 [=](const State& s, Actor me) {
                   const int time = s.Get(days_left) * hours + s.Get(traders.hours, me);
                   return s.Get(traders.coins, me) - kPurse +
                          WorthOfBag(s, market, traders, me, time);
                 });
}

void Declare(GameBuilder& game) {
  const std::optional<WorldOutline>& world = game.TakesWorld(World::Shape::kNetwork);
  const int seats = game.Setting("seats", 2, Range{1, 64}, "How many play.");
  const int days = game.Setting("days", 5, Range{1, 100}, "How many days are played.");
  const int hours = game.Setting("hours", 8, Range{1, 24}, "Each trader's actions in a day.");
  int towns = game.Setting("towns", 6, Range{1, 32}, "The most nodes that are traded on.");
  if (world) towns = std::min(towns, world->nodes);

  const int most_gain = days * hours * kBag * kMostPrice;
  const auto actors = game.Actors("trader", Numbered(seats), Range{-kPurse, most_gain});
  const Market market(game, towns, seats * most_gain);
  const Traders traders(game, actors, market, hours, most_gain);
  DeclareActions(game, market, traders);
  DeclareTime(game, market, traders, days, hours, {world.has_value(), towns, game.Stream("land")});
}

}  // namespace
}  // namespace coffee_market

GameDefinition CoffeeMarket() {
  return {.name = "coffee_market",
          .version = 1,
          .summary = "Buy drinks where they are cheap, and sell them where they are wanted.",
          .declare = coffee_market::Declare};
}

}  // namespace odeon
