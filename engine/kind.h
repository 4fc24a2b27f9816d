#pragma once

#include <cstdint>
#include <type_traits>

#include "odeon/engine/domain.h"
#include "odeon/engine/entity.h"

namespace odeon {

// Entities that exist from start to end. Iterating gives each of them, in order.
template <EntityType T>
struct Kind {
  using Value = T;

  struct Iterator {
    int32_t row;

    T operator*() const { return T{{row}}; }
    void operator++() { ++row; }
    friend bool operator==(Iterator, Iterator) = default;
  };

  int id = 0;
  int count = 0;

  Iterator begin() const { return {1}; }
  Iterator end() const { return {count + 1}; }
  T first() const { return T{{1}}; }
  // Counted from 0. Null where there is no such entity.
  T operator[](int index) const { return index >= 0 && index < count ? T{{index + 1}} : T{}; }
  // The next in order, and the first after the last.
  T After(T entity) const { return T{{entity.row == count ? 1 : entity.row + 1}}; }

  DomainSchema Describe() const {
    return {.type = DomainSchema::Type::kLink, .max = count, .kind = id};
  }
};

// A source of chance of its own: what is drawn from one stream never changes another.
struct Stream {
  uint64_t key = 0;
  uint32_t count_address = 0;
};

// Cards, which Impact::Deal draws without replacement. Undealt cards have no order to be leaked.
template <EntityType T>
struct Deck : Kind<T> {
  Stream stream;
  // The number of cards dealt; after it, a flag for each row.
  uint32_t dealt_address = 0;
};

// Where a pool keeps track of its beings.
struct PoolLayout {
  // Cells from `address`. Rows from 32 * [kWordsInUse] on are not alive.
  enum Header : uint8_t { kAlive, kLastId, kWordsInUse, kBits };

  int id = 0;
  int capacity = 0;
  uint32_t address = 0;
  // Of each row's id, which is 0 unless it is alive.
  uint32_t id_address = 0;
};

// Beings that impacts create and destroy. A link to one reads null once it is destroyed.
template <EntityType T>
struct Pool : PoolLayout {
  using Value = T;

  DomainSchema Describe() const {
    return {.type = DomainSchema::Type::kLink, .max = capacity, .kind = id};
  }
};

template <class D>
concept PoolDomain = std::derived_from<D, PoolLayout>;

}  // namespace odeon
