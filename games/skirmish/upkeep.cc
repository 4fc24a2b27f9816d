#include "odeon/games/skirmish/upkeep.h"

#include <absl/strings/match.h>

#include <algorithm>
#include <optional>
#include <vector>

namespace odeon::skirmish {
namespace {

using Group = Interactable::Group;

constexpr std::array kPowers = {Stat::kAttack, Stat::kResistance};

std::optional<Place> FreeSpawnPoint(const Arena& arena, const State& s) {
  for (const WorldObject& object : s.world().parts().objects) {
    if (absl::EqualsIgnoreCase(object.type, "spawn") && Arena::IsFloor(s, object.at) &&
        !arena.avatar_at.At(s, object.at)) {
      return object.at;
    }
  }
  return std::nullopt;
}

// False if the map is full.
bool Spawn(const Arena& arena, Impact& s, Actor player) {
  std::optional<Place> at = FreeSpawnPoint(arena, s);
  if (!at) at = arena.RandomEmptyCell(s, arena.spawns, /*for_avatar=*/true);
  if (!at) return false;
  const Avatar avatar = s.Create(arena.avatars);
  arena.avatar_at.Put(s, avatar, *at);
  s.Set(arena.player_of, avatar, player);
  s.Set(arena.health, avatar, arena.tuning.health);
  s.Set(arena.avatar_of, player, avatar);
  s.Set(arena.presence, player, Presence::kIn);
  s.Set(arena.power[0], player, arena.tuning.attack);
  s.Set(arena.power[1], player, arena.tuning.resistance);
  s.Emit(arena.spawned, Only(player));
  return true;
}

void SpawnThoseWaiting(const Arena& arena, Impact& s) {
  std::vector<Actor> line;
  for (const Actor player : arena.players) {
    if (s.Get(arena.presence, player) == Presence::kWaiting) line.push_back(player);
  }
  std::ranges::stable_sort(line, {}, [&](Actor player) { return s.Get(arena.joined, player); });
  for (const Actor player : line) {
    if (!Spawn(arena, s, player)) return;
  }
}

void Enqueue(const Arena& arena, Impact& s, Actor player) {
  s.Set(arena.joins, s.Get(arena.joins) + 1);
  s.Set(arena.joined, player, s.Get(arena.joins));
  s.Set(arena.presence, player, Presence::kWaiting);
}

void CountDown(const Arena& arena, Impact& s) {
  const int last = arena.tuning.LongestEffect() - 1;
  for (const Avatar avatar : s.All(arena.avatars)) {
    const Actor player = s.Get(arena.player_of, avatar);
    for (size_t power = 0; power < kPowers.size(); ++power) {
      const auto& ending = arena.ending[power];
      arena.Change(s, avatar, kPowers[power], -s.Get(ending, player, 0));
      for (int turn = 0; turn < last; ++turn)
        s.Set(ending, player, turn, s.Get(ending, player, turn + 1));
      s.Set(ending, player, last, 0);
    }
  }
}

bool Meets(const Arena& arena, const State& s, Avatar avatar, const Interactable& kind) {
  return std::ranges::all_of(kind.conditions, [&](const Interactable::Condition& condition) {
    const int value = arena.StatOf(s, avatar, condition.stat);
    return condition.below ? value < condition.bound : value > condition.bound;
  });
}

void Affect(const Arena& arena, Impact& s, Avatar avatar, Item item) {
  const Interactable& kind = arena.KindOf(s, item);
  const Actor player = s.Get(arena.player_of, avatar);
  s.Emit(arena.affected, Only(player), s.Get(arena.item_kind, item));
  for (const auto& [stat, amount] : kind.effects) {
    const int change = arena.Change(s, avatar, stat, amount);
    if (kind.turns == 0 || stat < Stat::kAttack) continue;
    const auto& ending = arena.ending[stat == Stat::kAttack ? 0 : 1];
    const int64_t sum = int64_t{s.Get(ending, player, kind.turns - 1)} + change;
    s.Set(ending, player, kind.turns - 1,
          static_cast<int>(std::clamp<int64_t>(sum, -Arena::kMostStat, Arena::kMostStat)));
  }
  if (s.Get(arena.health, avatar) == 0) arena.Die(s, avatar);
}

void Fire(const Arena& arena, Impact& s) {
  std::vector<Avatar> targets;
  for (const Item item : s.All(arena.items)) {
    const Interactable& kind = arena.KindOf(s, item);
    if (kind.effects.empty()) continue;
    targets.clear();
    arena.EachAround(s, arena.item_at.PlaceOf(s, item), kind.range, [&](Place at) {
      const Avatar avatar = arena.avatar_at.At(s, at);
      if (avatar && Meets(arena, s, avatar, kind)) targets.push_back(avatar);
    });
    for (const Avatar avatar : targets) Affect(arena, s, avatar, item);
    if (kind.used_up && !targets.empty()) arena.RemoveItem(s, item);
  }
}

void Expand(const Arena& arena, Impact& s) {
  const Area area = s.bounds();
  if (area.left > 0 &&
      area.width() * area.height() < arena.tuning.cells_per_avatar * s.Count(arena.avatars)) {
    s.SetBounds({area.left - 1, area.top - 1, area.right + 1, area.bottom + 1});
  }
}

// False if there is no room for one.
bool AddAtRandom(const Arena& arena, Impact& s, bool score_cell) {
  if (s.Count(arena.items) == arena.items.capacity) return false;
  const std::optional<Place> at = arena.RandomEmptyCell(s, arena.stock, /*for_avatar=*/false);
  if (!at) return false;
  std::vector<int> kinds;
  for (int kind = 1; kind <= std::ssize(arena.tuning.interactables); ++kind) {
    if ((arena.tuning.interactables[kind - 1].group == Group::kScore) == score_cell) {
      kinds.push_back(kind);
    }
  }
  arena.AddItem(s, kinds[s.Draw(arena.stock, static_cast<int>(kinds.size()))], *at);
  return true;
}

void Restock(const Arena& arena, Impact& s) {
  const Tuning& tuning = arena.tuning;
  int score_cells = 0;
  for (const Item item : s.All(arena.items)) {
    if (arena.KindOf(s, item).group != Group::kScore) continue;
    if (s.Happens(arena.stock, tuning.score_vanishes)) {
      arena.RemoveItem(s, item);
    } else {
      ++score_cells;
    }
  }
  const int avatars = s.Count(arena.avatars);
  const int missing = tuning.PickupsFor(avatars) - (s.Count(arena.items) - score_cells);
  while (score_cells < tuning.ScoreCellsFor(avatars) && AddAtRandom(arena, s, true)) ++score_cells;
  for (int each = 0; each < missing; ++each) {
    if (s.Happens(arena.stock, tuning.pickup_appears) && !AddAtRandom(arena, s, false)) return;
  }
}

}  // namespace

void Populate(const Arena& arena, Impact& s) {
  for (const WorldObject& object : s.world().parts().objects) {
    const auto is_its = [&](const Interactable& kind) {
      return absl::EqualsIgnoreCase(kind.name, object.type);
    };
    const auto& kinds = arena.tuning.interactables;
    const auto kind = std::ranges::find_if(kinds, is_its);
    if (kind != kinds.end() && Arena::IsFloor(s, object.at) && !arena.item_at.At(s, object.at) &&
        s.Count(arena.items) < arena.items.capacity) {
      arena.AddItem(s, static_cast<int>(kind - kinds.begin()) + 1, object.at);
    }
  }
  if (arena.tuning.start == Start::kEmpty) return;
  for (const Actor player : arena.players) Enqueue(arena, s, player);
  SpawnThoseWaiting(arena, s);
}

void Join(const Arena& arena, Impact& s, Actor player) {
  Enqueue(arena, s, player);
  SpawnThoseWaiting(arena, s);
}

void Leave(const Arena& arena, Impact& s, Actor player) {
  s.Set(arena.presence, player, Presence::kOut);
  const Avatar avatar = s.Get(arena.avatar_of, player);
  if (!avatar) return;
  arena.Change(s, avatar, Stat::kScore, -s.Get(arena.score, avatar));
  arena.avatar_at.Lift(s, avatar);
  s.Destroy(arena.avatars, avatar);
  for (int slot = 0; slot < arena.tuning.backpack; ++slot) s.Set(arena.backpack, player, slot, 0);
  for (const auto& ending : arena.ending) {
    for (int turn = 0; turn < arena.tuning.LongestEffect(); ++turn) s.Set(ending, player, turn, 0);
  }
  SpawnThoseWaiting(arena, s);
}

void EndTurn(const Arena& arena, Impact& s) {
  CountDown(arena, s);
  Fire(arena, s);
  Expand(arena, s);
  Restock(arena, s);
  SpawnThoseWaiting(arena, s);
  s.Add(arena.turn, 1);
}

}  // namespace odeon::skirmish
