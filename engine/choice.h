#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "odeon/engine/rule_error.h"
#include "odeon/engine/state.h"

namespace odeon::internal {

// The four ways to say which values of a choice are legal.
struct EveryValue {};
template <class F>
struct Filtered {
  F test;
};
template <class F>
struct Offered {
  F offer;
};
template <class F>
struct Gathered {
  F subset;
};

// One choice of an action. `earlier` is always the values of the choices before it.
template <class D, class Rule>
class Choice {
 public:
  using Value = typename D::Value;

  // True if neither the state nor other choices bear on it.
  static constexpr bool kIndependent = std::is_same_v<Rule, EveryValue> && !PoolDomain<D>;

  Choice(D domain, const DomainSchema& schema, Rule rule)
      : domain_(std::move(domain)),
        rule_(std::move(rule)),
        min_(static_cast<int32_t>(schema.min)),
        size_(schema.max - schema.min + 1) {}

  uint64_t size() const { return size_; }
  uint64_t PlaceOf(Value value) const { return int64_t{ToCell(value)} - min_; }
  Value AtPlace(uint64_t place) const {
    return FromCell<Value>(static_cast<int32_t>(min_ + static_cast<int64_t>(place)));
  }

  // Calls `visit` with each legal value until it returns true. Returns whether it did.
  template <class Visit, class... Earlier>
  bool Any(const State& state, Actor me, const Visit& visit, Earlier... earlier) const {
    if constexpr (requires { rule_.offer; }) {
      bool done = false;
      rule_.offer(state, me, earlier..., [&](Value value) {
        if (!Exists(state, value)) throw RuleError("a choice offers a value outside its domain");
        done = done || visit(value);
      });
      return done;
    } else if constexpr (requires { rule_.subset; }) {
      for (const Value value : rule_.subset(state, me, earlier...)) {
        if (!Exists(state, value)) throw RuleError("a choice offers a value outside its domain");
        if (visit(value)) return true;
      }
      return false;
    } else if constexpr (PoolDomain<D>) {
      for (const Value being : state.All(domain_)) {
        if (Passes(state, me, being, earlier...) && visit(being)) return true;
      }
      return false;
    } else {
      for (uint64_t place = 0; place < size_; ++place) {
        if (Passes(state, me, AtPlace(place), earlier...) && visit(AtPlace(place))) return true;
      }
      return false;
    }
  }

  // Calls `visit` with the place of each legal value.
  template <class Visit, class... Earlier>
  void Each(const State& state, Actor me, const Visit& visit, Earlier... earlier) const {
    if constexpr (requires { rule_.test; } && !PoolDomain<D>) {
      // Gathering the answers as bits spares the processor a guess at each.
      for (uint64_t first = 0; first < size_; first += 64) {
        uint64_t passed = 0;
        for (uint64_t place = std::min(size_, first + 64); place-- > first;) {
          passed = passed * 2 + uint64_t{Passes(state, me, AtPlace(place), earlier...)};
        }
        for (; passed != 0; passed &= passed - 1) visit(first + std::countr_zero(passed));
      }
    } else {
      const auto visit_all = [&](Value value) {
        visit(PlaceOf(value));
        return false;
      };
      Any(state, me, visit_all, earlier...);
    }
  }

  template <class... Earlier>
  bool Allows(const State& state, Actor me, Value value, Earlier... earlier) const {
    if constexpr (requires { rule_.offer; }) {
      return Any(state, me, [&](Value offered) { return offered == value; }, earlier...);
    } else if constexpr (requires { rule_.subset; }) {
      return Exists(state, value) && rule_.subset(state, me, earlier...).Contains(value);
    } else {
      return Exists(state, value) && Passes(state, me, value, earlier...);
    }
  }

 private:
  bool Exists(const State& state, Value value) const {
    if (PlaceOf(value) >= size_) return false;
    if constexpr (PoolDomain<D>) return state.IdOf(domain_, value) != 0;
    return true;
  }

  template <class... Earlier>
  bool Passes(const State& state, Actor me, Value value, Earlier... earlier) const {
    if constexpr (requires { rule_.test; }) {
      return static_cast<bool>(rule_.test(state, me, earlier..., value));
    } else {
      return true;
    }
  }

  D domain_;
  Rule rule_;
  int32_t min_;
  uint64_t size_;
};

}  // namespace odeon::internal
