#include "odeon/games/skirmish/arena.h"

#include <algorithm>
#include <utility>

namespace odeon::skirmish {
namespace {

constexpr Range kPower{-Arena::kMostStat, Arena::kMostStat};
constexpr Range kPoints{0, Arena::kMostStat};

ItemKinds KindsOf(const Tuning& tuning) {
  ItemKinds kinds{{"none"}};
  for (const Interactable& each : tuning.interactables) kinds.names.push_back(each.name);
  return kinds;
}

std::vector<std::string> PlayerNames(int seats) {
  std::vector<std::string> names;
  for (int number = 1; number <= seats; ++number) names.push_back("p" + std::to_string(number));
  return names;
}

// Uniformly among the cells that pass. Guessing is quick unless nearly none do.
template <class Test>
std::optional<Place> RandomCell(Impact& s, const Stream& stream, const Test& test) {
  constexpr int kGuesses = 100;
  const Area area = s.bounds();
  const int cells = area.width() * area.height();
  const auto place = [&](int cell) {
    return Place{area.left + cell % area.width(), area.top + cell / area.width()};
  };
  for (int guess = 0; guess < kGuesses; ++guess) {
    if (const Place at = place(s.Draw(stream, cells)); test(at)) return at;
  }
  std::vector<int> passing;
  for (int cell = 0; cell < cells; ++cell) {
    if (test(place(cell))) passing.push_back(cell);
  }
  if (passing.empty()) return std::nullopt;
  return place(passing[s.Draw(stream, static_cast<int>(passing.size()))]);
}

}  // namespace

Arena::Arena(GameBuilder& game, Tuning settings, Place size, int placed)
    : tuning(std::move(settings)),
      kinds(KindsOf(tuning)),
      players(game.Actors("player", PlayerNames(tuning.seats), kPoints)),
      items(game.Pool<Item>("item", std::max(1, placed + tuning.ScoreCellsFor(tuning.seats) +
                                                    tuning.PickupsFor(tuning.seats)))),
      avatars(game.Pool<Avatar>("avatar", tuning.seats)),
      spawns(game.Stream("spawns")),
      stock(game.Stream("stock")),
      turn(game.Attribute(kScene, "turn", Range{0, INT32_MAX}, kEveryone)),
      wraps(game.Attribute(kScene, "wraps", kFlag, kEveryone)),
      joins(game.Attribute(kScene, "joins", WideRange{.min = 0}, kNobody)),
      item_at(game, items, "item", size),
      item_kind(game.Attribute(items, "kind", kinds, kEveryone)),
      avatar_at(game, avatars, "avatar", size),
      player_of(game.Attribute(avatars, "player", players, kEveryone)),
      health(game.Attribute(avatars, "health", Range{0, tuning.max_health}, kEveryone)),
      score(game.Attribute(avatars, "score", kPoints, kEveryone)),
      presence(
          game.Attribute(players, "presence", Names<Presence>{"out", "waiting", "in"}, kOwner)),
      avatar_of(game.Attribute(players, "avatar", avatars, kOwner)),
      joined(game.Attribute(players, "joined", WideRange{.min = 0}, kNobody)),
      backpack(game.Array(players, "backpack", tuning.backpack, kinds, kOwner)),
      power{game.Attribute(players, "attack", kPower, kOwner),
            game.Attribute(players, "resistance", kPower, kOwner)},
      ending{game.Array(players, "attack_ending", tuning.LongestEffect(), kPower, kOwner),
             game.Array(players, "resistance_ending", tuning.LongestEffect(), kPower, kOwner)},
      waited(game.Event("waited")),
      moved(game.Event("moved", Field{"way", ways})),
      attacked(game.Event("attacked", Field{"way", ways}, Field{"damage", kPoints})),
      picked_up(game.Event("picked_up", Field{"kind", kinds})),
      dropped(game.Event("dropped", Field{"kind", kinds})),
      failed(game.Event(
          "failed", Field{"action", Names<Deed>{"wait", "pick_up", "drop", "attack", "move"}},
          Field{"cause",
                Names<Cause>{"off_the_map", "obstacle", "contested", "occupied", "loop", "died",
                             "no_target", "no_artefact", "backpack_full", "empty_slot"}})),
      was_hit(game.Event("was_hit", Field{"damage", kPoints})),
      affected(game.Event("affected", Field{"by", kinds})),
      died(game.Event("died")),
      spawned(game.Event("spawned")) {}

std::optional<Place> Arena::RandomEmptyCell(Impact& s, const Stream& stream, bool for_avatar,
                                            const Reserved& reserved) const {
  const auto has_room = [&](Place at) {
    return IsFloor(s, at) && !avatar_at.At(s, at) && !(reserved && reserved(at));
  };
  const std::optional<Place> bare =
      RandomCell(s, stream, [&](Place at) { return has_room(at) && !item_at.At(s, at); });
  return bare || !for_avatar ? bare : RandomCell(s, stream, has_room);
}

void Arena::AddItem(Impact& s, int kind, Place at) const {
  const Item item = s.Create(items);
  s.Set(item_kind, item, kind);
  item_at.Put(s, item, at);
}

void Arena::RemoveItem(Impact& s, Item item) const {
  item_at.Lift(s, item);
  s.Destroy(items, item);
}

int Arena::StatOf(const State& s, Avatar avatar, Stat stat) const {
  if (stat == Stat::kHealth) return s.Get(health, avatar);
  if (stat == Stat::kScore) return s.Get(score, avatar);
  return s.Get(power[stat == Stat::kAttack ? 0 : 1], s.Get(player_of, avatar));
}

int Arena::Change(Impact& s, Avatar avatar, Stat stat, int amount) const {
  const Actor player = s.Get(player_of, avatar);
  const auto change_within = [&](Range range) {
    const int now = StatOf(s, avatar, stat);
    return static_cast<int>(std::clamp<int64_t>(int64_t{now} + amount, range.min, range.max) - now);
  };
  if (stat == Stat::kHealth) {
    amount = change_within({0, tuning.max_health});
    s.Add(health, avatar, amount);
  } else if (stat == Stat::kScore) {
    amount = change_within(kPoints);
    s.Add(score, avatar, amount);
    s.Reward(player, amount);
  } else {
    amount = change_within(kPower);
    s.Add(power[stat == Stat::kAttack ? 0 : 1], player, amount);
  }
  return amount;
}

void Arena::Die(Impact& s, Avatar avatar, const Reserved& reserved) const {
  s.Emit(died, Only(s.Get(player_of, avatar)));
  s.Set(health, avatar, tuning.health);
  Change(s, avatar, Stat::kScore, -tuning.death_penalty);
  if (const std::optional<Place> at = RandomEmptyCell(s, spawns, /*for_avatar=*/true, reserved)) {
    avatar_at.Lift(s, avatar);
    avatar_at.Put(s, avatar, *at);
  }
}

}  // namespace odeon::skirmish
