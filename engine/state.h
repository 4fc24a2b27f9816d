#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <vector>

#include "odeon/engine/attribute.h"
#include "odeon/engine/rule_error.h"
#include "odeon/worlds/world.h"

namespace odeon {

// The living beings of a pool, by rising row. Beings may be created and destroyed on the way.
template <EntityType T>
class Living {
 public:
  struct End {};

  explicit Living(const int32_t* pool) : pool_(pool) { ++*this; }

  Living begin() const { return *this; }
  static End end() { return {}; }
  T operator*() const { return T{{row_}}; }
  bool operator==(End /*end*/) const { return row_ == 0; }

  void operator++() {
    int32_t from = row_ + 1;
    for (int word = from / 32; word < pool_[PoolLayout::kWordsInUse]; from = ++word * 32) {
      const uint32_t bits = static_cast<uint32_t>(pool_[PoolLayout::kBits + word]) >> (from % 32);
      if (bits != 0) {
        row_ = from + std::countr_zero(bits);
        return;
      }
    }
    row_ = 0;
  }

 private:
  const int32_t* pool_;
  int32_t row_ = 0;
};

// All that the rules know at one moment: a flat array of cells and a shared world. A value, so
// cloning is a copy. Game::Start makes one, and only a step changes it.
class State {
 public:
  // The cells that every state begins with.
  enum Header : uint8_t {
    kSteps,
    kAwaitedSource,  // One more than the source that a world is awaited from, or 0.
    kAwaitedNumber,
    kWorldWidth,
    kWorldHeight,
    kLeft,
    kTop,
    kRight,
    kBottom,
    kHeaderSize
  };

  // A null owner gives the attribute's initial value.
  template <class Owner, class D, bool kIsArray, class... Where>
  typename D::Value Get(const Attribute<Owner, D, kIsArray>& attribute, Where... where) const {
    const internal::Slot<D> slot = attribute.At(where...);
    const int32_t* cell = &cells_[slot.address];
    if constexpr (PoolDomain<D>) {
      return {{cells_[slot.column.id_address + cell[0]] == cell[1] ? cell[0] : 0}};
    } else if constexpr (WideDomain<D>) {
      int64_t value = 0;
      std::memcpy(&value, cell, sizeof value);
      return std::bit_cast<typename D::Value>(value);
    } else {
      return internal::FromCell<typename D::Value>(*cell);
    }
  }

  template <EntityType T>
  Living<T> All(const Pool<T>& pool) const {
    return Living<T>(&cells_[pool.address]);
  }
  int Count(const PoolLayout& pool) const { return cells_[pool.address + PoolLayout::kAlive]; }
  // Never reused within the pool. 0 unless the being is alive.
  template <EntityType T>
  int32_t IdOf(const Pool<T>& pool, T being) const {
    return cells_[pool.id_address + being.row];
  }

  template <EntityType T>
  int Undealt(const Deck<T>& deck) const {
    return deck.count - cells_[deck.dealt_address];
  }

  // The number of steps completed. No view holds it, so a search counts from 0.
  int steps() const { return cells_[kSteps]; }

  // Throws RuleError before the first world has been entered.
  const World& world() const {
    if (!world_) throw RuleError("no world has been entered yet");
    return *world_;
  }
  // The part of the world that is in play.
  Area bounds() const { return {cells_[kLeft], cells_[kTop], cells_[kRight], cells_[kBottom]}; }

  // For the engine's own use.
  std::span<const int32_t> cells() const { return cells_; }
  const std::shared_ptr<const World>& shared_world() const { return world_; }

 private:
  friend class Belief;
  friend class Game;
  friend class Impact;

  std::vector<int32_t> cells_;
  std::shared_ptr<const World> world_;
  bool sampled_ = false;  // Made up from a view, which lacks the returns of other seats.
};

}  // namespace odeon
