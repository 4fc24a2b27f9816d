// The test games that are about choices, steps and values. test_games.h describes them.

#include <odeon/game.h>

#include <algorithm>
#include <cstdlib>
#include <string>

namespace odeon {
namespace {

struct Cup : Entity {};
struct Pile : Entity {};

enum class Drink : uint8_t { kEspresso, kLatte };
enum class Body : uint8_t { kMoon, kMars };

int PriceOf(Drink drink, int size) { return drink == Drink::kLatte ? size + 1 : size; }

}  // namespace

void DeclareCoffeeShop(GameBuilder& game) {
  const int minutes = game.Setting("minutes", 12, Range{1, 1000}, "Steps until it closes.");
  const auto customers = game.Actors("customer", Range{2, 4}, Range{0, 8});
  const auto cups = game.Pool<Cup>("cup", 3);
  const Names<Drink> drinks{"espresso", "latte"};
  const auto clock = game.Attribute(kScene, "minute", Range{0, minutes}, kEveryone);
  const auto coins = game.Attribute(customers, "coins", Range{0, 8}, kOwner);
  const auto last_cup = game.Attribute(customers, "last_cup", cups, kEveryone);
  const auto owner = game.Attribute(cups, "owner", customers, kEveryone);
  const auto content = game.Attribute(cups, "drink", drinks, kEveryone);
  const auto volume = game.Attribute(cups, "size", Range{1, 3}, kEveryone);
  const auto ordered = game.Event("ordered", Field{"customer", customers}, Field{"cup", cups});
  const auto drank = game.Event("drank", Field{"customer", customers}, Field{"cup", cups});
  const auto is_open = [=](const State& s, Actor) { return s.Get(clock) < minutes; };

  game.TakeFirstAnswer();
  game.OnStart([=](Impact& s) {
    for (const Actor customer : customers) s.Set(coins, customer, 8);
  });
  game.Sampler([=](Sample& s) {
    for (const Actor customer : customers) {
      if (customer != s.viewer()) s.Set(coins, customer, 4);
    }
  });

  const auto pay = [=](Impact& s, Actor me, Drink drink, int size) {
    s.Add(coins, me, -PriceOf(drink, size));
    s.Annotate(customers, me, "receipt", std::to_string(PriceOf(drink, size)), Only(me));
  };
  const auto pour = [=](Impact& s, Actor me, Drink drink, int size) {
    const Cup cup = s.Create(cups);
    s.Set(owner, cup, me);
    s.Set(content, cup, drink);
    s.Set(volume, cup, size);
    s.Set(last_cup, me, cup);
    s.Annotate(cups, cup, "picture", drink == Drink::kLatte ? "latte.png" : "shot.png", kEveryone);
    s.Emit(ordered, kEveryone, me, cup);
  };
  const auto order = game.Action("order")
                         .When([=](const State& s, Actor me) {
                           return is_open(s, me) && s.Count(cups) < cups.capacity;
                         })
                         .Choose("drink", drinks)
                         .Choose("size", Range{1, 3},
                                 [=](const State& s, Actor me, Drink drink, int size) {
                                   return (drink == Drink::kLatte || size < 3) &&
                                          PriceOf(drink, size) <= s.Get(coins, me);
                                 })
                         .Then(pay, pour);
  game.Action("drink")
      .When(is_open)
      .Choose("cup", cups,
              [=](const State& s, Actor me, Cup cup) { return s.Get(owner, cup) == me; })
      .Then([=](Impact& s, Actor me, Cup cup) {
        s.Reward(me, s.Get(volume, cup));
        s.Emit(drank, kEveryone, me, cup);
        s.Destroy(cups, cup);
      });
  game.Action("browse").When(is_open).Then();
  game.AfterStep([=](Impact& s) { s.Add(clock, 1); });

  game.Annotate(kScene, "title", "The coffee shop");
  game.Annotate(cups, "picture", "cup.png");
  game.Annotate(order.subject(), "key", "o");
}

void DeclareScramble(GameBuilder& game) {
  const int rounds = game.Setting("rounds", 4, Range{1, 100}, "How many steps.");
  const auto players = game.Actors("player", {"north", "east", "south", "west"});
  game.Teams({0, 1, 0, 1});
  const auto piles = game.Beings<Pile>("pile", 3);
  const auto round = game.Attribute(kScene, "round", Range{0, rounds}, kEveryone);
  const auto open = game.Attribute(piles, "open", kFlag, kEveryone);
  const auto loot = game.Attribute(players, "loot", Range{0, 3 * rounds}, kOwnersTeam);
  const auto grabbed = game.Event("grabbed", Field{"player", players}, Field{"pile", piles});
  const auto rested = game.Event("rested", Field{"players", Range{0, 4}});

  const auto in_play = [=](const State& s, Actor) { return s.Get(round) < rounds; };
  const auto restock = [=](Impact& s) {
    for (const Pile pile : piles) s.Set(open, pile, true);
  };
  game.OnStart(restock);
  game.OrderBy([=](const State& s, Actor me) { return (me.index() + 3 * s.Get(round)) % 4; });

  game.Action("grab")
      .When(in_play)
      .Choose("pile", piles, [=](const State& s, Actor, Pile pile) { return s.Get(open, pile); })
      .Then([=](Impact& s, Actor me, Pile pile) {
        s.Set(open, pile, false);
        s.Add(loot, me, pile.index() + 1);
        s.Emit(grabbed, TeamOf(me), me, pile);
      });
  game.Action("guard")
      .When(in_play)
      .Choose("pile", piles)
      .Then([=](Impact& s, Actor, Pile pile) { s.Set(open, pile, false); })
      .Priority(1);
  const auto rest = game.Action("rest").When(in_play).Then().AsDefault();

  game.AfterStep([=](Impact& s) {
    int resting = 0;
    for (const SeatMove& each : s.moves()) resting += rest.ChoicesOf(each.move) ? 1 : 0;
    if (resting > 0) s.Emit(rested, kEveryone, resting);
    restock(s);
    s.Add(round, 1);
    int lead = 0;
    for (const Actor each : players) lead += s.Get(loot, each) * (each.index() % 2 == 0 ? 1 : -1);
    if (s.Get(round) == rounds && lead != 0) s.Win(players[lead > 0 ? 0 : 1]);
  });
}

void DeclareArtillery(GameBuilder& game) {
  const auto gunners = game.Actors("gunner", {"red", "blue"}, Range{0, 4});
  const Stream terrain = game.Stream("terrain");
  const auto target = game.Attribute(kScene, "target", Range{1, 100}, kNobody);
  const auto shots = game.Attribute(kScene, "shots", Range{0, 4}, kEveryone);
  const auto shell = game.Array(kScene, "shell", 2, Range{0, 299}, kEveryone);
  const auto my_turn = [=](const State& s, Actor me) {
    return s.Get(shots) < 4 && gunners[s.Get(shots) % 2] == me;
  };

  const auto hide_target = [=](Impact& s) { s.Set(target, 1 + s.Draw(terrain, 100)); };
  game.OnStart(hide_target);
  game.Sampler(hide_target);
  game.Action("aim")
      .When(my_turn)
      .Choose("x", Range{0, 299})
      .Choose("y", Range{0, 299})
      .Then([=](Impact& s, Actor me, int x, int y) {
        s.Set(shell, 0, x);
        s.Set(shell, 1, y);
        if (std::abs(x - s.Get(target)) < 50) s.Reward(me, 1);
      });
  game.Action("bracket")
      .When(my_turn)
      .Choose("near", Range{1, 100})
      .ChooseAmong("far", Range{1, 100},
                   [](const State&, Actor, int near, const auto& offer) {
                     for (int far = std::min(near + 10, 100); far > near; --far) offer(far);
                   })
      .Then([=](Impact& s, Actor me, int near, int far) {
        if (near <= s.Get(target) && s.Get(target) <= far) s.Reward(me, 2);
      });
  game.AfterStep([=](Impact& s) { s.Add(shots, 1); });
}

void DeclareLander(GameBuilder& game) {
  constexpr int kQuarters = 2;
  constexpr int64_t kFuelPerQuarter = 3'000'000'000;
  const Body body = game.Setting("body", Names<Body>{"moon", "mars"}, "Where to land.");
  game.Annotate(kScene, "craft", game.Setting("craft", "probe", "The craft's name."));
  const auto pilots = game.Actors("pilot", {"pilot"});
  const auto height = game.Attribute(kScene, "height", Range{0, 4000, kQuarters}, kEveryone);
  const auto speed = game.Attribute(kScene, "speed", Range{-400, 400, kQuarters}, kEveryone);
  const auto fuel = game.Attribute(kScene, "fuel", WideRange{.min = 0}, kEveryone);
  const auto quarters_left = game.Index(kScene, "quarters_left", 1, Range{0, 24});
  const auto aloft = [=](const State& s, Actor) { return s.Get(height) > 0; };
  const auto count_fuel = [=](Impact& s) {
    s.Set(quarters_left, 0, static_cast<int>(s.Get(fuel) / kFuelPerQuarter));
  };

  game.OnStart([=](Impact& s) {
    s.Set(height, 41);
    s.Set(fuel, 24 * kFuelPerQuarter);
    count_fuel(s);
  });
  game.OnRestore(count_fuel);
  game.Action("burn")
      .When(aloft)
      .Choose("thrust", Range{0, 8, kQuarters},
              [=](const State& s, Actor, int thrust) { return thrust <= s.Get(quarters_left, 0); })
      .Then([=](Impact& s, Actor, int thrust) {
        s.Add(speed, thrust);
        s.Set(fuel, s.Get(fuel) - thrust * kFuelPerQuarter);
        count_fuel(s);
      })
      .Spelled("B{thrust}");
  game.Action("cut").When(aloft).Then().AsDefault().Spelled("X");
  game.AfterStep([=](Impact& s) {
    s.Add(speed, body == Body::kMoon ? -3 : -6);
    s.Set(height, std::max(0, s.Get(height) + s.Get(speed)));
    if (s.Get(height) == 0) s.Reward(pilots.first(), s.Get(speed) >= -12 ? 1 : -1);
  });
}

}  // namespace odeon
