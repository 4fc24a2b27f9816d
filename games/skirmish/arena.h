#pragma once

#include <odeon/game.h>

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "odeon/games/skirmish/cell_index.h"
#include "odeon/games/skirmish/tuning.h"

namespace odeon::skirmish {

struct Avatar : Entity {};
struct Item : Entity {};

enum class Way : uint8_t { kNorth, kEast, kSouth, kWest };
enum class Presence : uint8_t { kOut, kWaiting, kIn };
enum class Deed : uint8_t { kWait, kPickUp, kDrop, kAttack, kMove };
enum class Cause : uint8_t {
  kOffTheMap,
  kObstacle,
  kContested,
  kOccupied,
  kLoop,
  kDied,
  kNoTarget,
  kNoArtefact,
  kBackpackFull,
  kEmptySlot
};

// The kinds of interactable, by their names. 0 is none.
struct ItemKinds {
  using Value = int32_t;

  std::vector<std::string> names;

  DomainSchema Describe() const {
    return {.type = DomainSchema::Type::kName, .max = std::ssize(names) - 1, .names = names};
  }
};

// Cells on which nothing is to appear.
using Reserved = std::function<bool(Place)>;

// Every key of the game's state, and what all of its rules do with them.
struct Arena {
  static constexpr int kMostStat = 1'000'000'000;

  // `size` is that of the world, and `placed` the most interactables that it brings.
  Arena(GameBuilder& game, Tuning settings, Place size, int placed);

  const Interactable& KindOf(const State& s, Item item) const {
    return tuning.interactables.at(s.Get(item_kind, item) - 1);
  }
  Place PlaceOf(const State& s, Actor player) const {
    return avatar_at.PlaceOf(s, s.Get(avatar_of, player));
  }
  // The same cell by its own name, on a map that wraps.
  Place Wrapped(const State& s, Place at) const { return s.Get(wraps) ? s.bounds().Wrap(at) : at; }
  static bool IsFloor(const State& s, Place at) {
    return s.bounds().Contains(at) && s.world().At(at) == kFloor;
  }
  // Visits each cell of the map within that distance once.
  template <class Visit>
  void EachAround(const State& s, Place centre, int radius, const Visit& visit) const {
    Area area = Area::Around(centre, radius);
    area = s.Get(wraps) ? area.Within({area.left, area.top, area.left + s.bounds().width(),
                                       area.top + s.bounds().height()})
                        : area.Within(s.bounds());
    for (int y = area.top; y < area.bottom; ++y) {
      for (int x = area.left; x < area.right; ++x) visit(Wrapped(s, {x, y}));
    }
  }

  // A cell of floor with nothing on it, or for an avatar and failing that, with an interactable.
  std::optional<Place> RandomEmptyCell(Impact& s, const Stream& stream, bool for_avatar,
                                       const Reserved& reserved = nullptr) const;
  void AddItem(Impact& s, int kind, Place at) const;
  void RemoveItem(Impact& s, Item item) const;

  int StatOf(const State& s, Avatar avatar, Stat stat) const;
  // Each stat stays within its bounds. Gives the change that was made. At health 0 call Die.
  int Change(Impact& s, Avatar avatar, Stat stat, int amount) const;
  // It comes back at once, elsewhere if there is room.
  void Die(Impact& s, Avatar avatar, const Reserved& reserved = nullptr) const;

  const Tuning tuning;
  const ItemKinds kinds;
  const Names<Way> ways{"north", "east", "south", "west"};
  const Kind<Actor> players;
  const Pool<Item> items;
  const Pool<Avatar> avatars;
  const Stream spawns;
  const Stream stock;

  const Attribute<Scene, Range> turn;
  const Attribute<Scene, Flag> wraps;
  const Attribute<Scene, WideRange> joins;

  const CellIndex<Item> item_at;
  const Attribute<Item, ItemKinds> item_kind;

  const CellIndex<Avatar> avatar_at;
  const Attribute<Avatar, Kind<Actor>> player_of;
  const Attribute<Avatar, Range> health;
  const Attribute<Avatar, Range> score;

  const Attribute<Actor, Names<Presence>> presence;
  const Attribute<Actor, Pool<Avatar>> avatar_of;
  const Attribute<Actor, WideRange> joined;  // As which, of all that ever have.
  const Attribute<Actor, ItemKinds, true> backpack;
  // These are attack and then resistance. Element N of `ending` wears off after N more turns.
  const std::array<Attribute<Actor, Range>, 2> power;
  const std::array<Attribute<Actor, Range, true>, 2> ending;

  // Each goes to the one player that it is about.
  const EventType<> waited;
  const EventType<Names<Way>> moved;
  const EventType<Names<Way>, Range> attacked;
  const EventType<ItemKinds> picked_up;
  const EventType<ItemKinds> dropped;
  const EventType<Names<Deed>, Names<Cause>> failed;
  const EventType<Range> was_hit;
  const EventType<ItemKinds> affected;
  const EventType<> died;
  const EventType<> spawned;
};

}  // namespace odeon::skirmish
