#pragma once

#include <odeon/game.h>

#include <bit>
#include <cstdint>
#include <string>

namespace odeon::skirmish {

// The places of a pool's beings, at most one on a cell, and a hash table from a place to its being.
// It costs what the pool does, however large the map is.
template <EntityType T>
class CellIndex {
 public:
  CellIndex(GameBuilder& game, const Pool<T>& pool, const std::string& name, Place size)
      : pool_(pool),
        x_(game.Attribute(pool, "x", Range{0, size.x - 1}, kEveryone)),
        y_(game.Attribute(pool, "y", Range{0, size.y - 1}, kEveryone)),
        mask_(static_cast<int>(std::bit_ceil(4U * pool.capacity)) - 1),
        slots_(game.Index(kScene, name + "_slots", mask_ + 1, Range{0, pool.capacity})) {}

  Place PlaceOf(const State& s, T being) const { return {s.Get(x_, being), s.Get(y_, being)}; }
  // Null if there is none.
  T At(const State& s, Place at) const { return T{{s.Get(slots_, SlotFor(s, at))}}; }

  // The being is not on the map, and no other is on that cell.
  void Put(Impact& s, T being, Place at) const {
    s.Set(x_, being, at.x);
    s.Set(y_, being, at.y);
    s.Set(slots_, SlotFor(s, at), being.row);
  }

  // Takes it off the map. Those behind it in the table are put in again, so that no gap hides them.
  void Lift(Impact& s, T being) const {
    int slot = SlotFor(s, PlaceOf(s, being));
    s.Set(slots_, slot, 0);
    while (const T next{{s.Get(slots_, slot = (slot + 1) & mask_)}}) {
      s.Set(slots_, slot, 0);
      Put(s, next, PlaceOf(s, next));
    }
  }

  void Rebuild(Impact& s) const {
    for (const T being : s.All(pool_)) Put(s, being, PlaceOf(s, being));
  }

 private:
  int SlotFor(const State& s, Place at) const {
    const uint64_t key = static_cast<uint64_t>(at.y) << 32U | static_cast<uint32_t>(at.x);
    int slot = static_cast<int>(key * 0x9e3779b97f4a7c15 >> 44U) & mask_;
    while (s.Get(slots_, slot) != 0 && PlaceOf(s, T{{s.Get(slots_, slot)}}) != at) {
      slot = (slot + 1) & mask_;
    }
    return slot;
  }

  Pool<T> pool_;
  Attribute<T, Range> x_;
  Attribute<T, Range> y_;
  int mask_;
  Attribute<Scene, Range, true> slots_;
};

}  // namespace odeon::skirmish
