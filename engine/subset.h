#pragma once

#include <bit>
#include <cstdint>
#include <limits>

#include "odeon/engine/kind.h"
#include "odeon/engine/rule_error.h"

namespace odeon {

// Some of the entities of a kind that has at most 64: a bitboard. An entity's bit is its index.
// Iterating gives them in order.
template <EntityType T>
struct Subset {
  struct Iterator {
    uint64_t rest;

    T operator*() const { return T{{std::countr_zero(rest) + 1}}; }
    void operator++() { rest &= rest - 1; }
    friend bool operator==(Iterator, Iterator) = default;
  };

  uint64_t bits = 0;

  // Empty for null.
  static Subset Of(T entity) { return {entity ? uint64_t{1} << (entity.index() & 63) : 0}; }

  explicit operator bool() const { return bits != 0; }
  int size() const { return std::popcount(bits); }
  bool Contains(T entity) const { return (bits & Of(entity).bits) != 0; }
  Iterator begin() const { return {bits}; }
  Iterator end() const { return {0}; }

  friend bool operator==(Subset, Subset) = default;
  friend Subset operator&(Subset a, Subset b) { return {a.bits & b.bits}; }
  friend Subset operator|(Subset a, Subset b) { return {a.bits | b.bits}; }
  // Those of `a` that are not in `b`.
  friend Subset operator-(Subset a, Subset b) { return {a.bits & ~b.bits}; }
  Subset& operator|=(Subset other) { return *this = *this | other; }
};

// The domain of a kind's subsets. A view would show one as a number, so it suits an Index best.
template <EntityType T>
class Subsets {
 public:
  using Value = Subset<T>;

  explicit Subsets(const Kind<T>& kind) {
    if (kind.count > std::numeric_limits<uint64_t>::digits) {
      throw RuleError("only a kind of at most 64 entities has subsets");
    }
  }

  static DomainSchema Describe() { return WideRange{}.Describe(); }
};

}  // namespace odeon
