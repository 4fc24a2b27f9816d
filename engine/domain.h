#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "odeon/engine/entity.h"
#include "odeon/engine/schema.h"

namespace odeon {

// A domain says which values an attribute, a choice or a field takes, and as which C++ type. The
// kinds of entity are domains too: their values are links.
template <class D>
concept Domain = requires(const D& domain) {
  typename D::Value;
  { domain.Describe() } -> std::same_as<DomainSchema>;
};

// Both ends are included. With `fraction_bits` the integers stand for fixed-point reals.
struct Range {
  using Value = int32_t;

  int32_t min;
  int32_t max;
  int fraction_bits = 0;

  DomainSchema Describe() const { return {.min = min, .max = max, .fraction_bits = fraction_bits}; }
};

// 64 bits, for attributes only.
struct WideRange {
  using Value = int64_t;

  int64_t min = std::numeric_limits<int64_t>::min();
  int64_t max = std::numeric_limits<int64_t>::max();

  DomainSchema Describe() const { return {.min = min, .max = max, .wide = true}; }
};

template <class D>
concept WideDomain = sizeof(typename D::Value) == sizeof(int64_t);

struct Flag {
  using Value = bool;

  static DomainSchema Describe() { return {.type = DomainSchema::Type::kFlag, .max = 1}; }
};
inline constexpr Flag kFlag;

// The values of an enum, named in order from 0. Boards and notations leave out the name "none".
template <class Enum>
class Names {
 public:
  using Value = Enum;

  Names(std::initializer_list<const char*> names) : names_(names.begin(), names.end()) {}

  DomainSchema Describe() const {
    return {.type = DomainSchema::Type::kName, .max = std::ssize(names_) - 1, .names = names_};
  }

 private:
  std::vector<std::string> names_;
};

namespace internal {

template <class Value>
constexpr int32_t ToCell(Value value) {
  if constexpr (EntityType<Value>) {
    return value.row;
  } else {
    return static_cast<int32_t>(value);
  }
}

template <class Value>
constexpr Value FromCell(int32_t cell) {
  if constexpr (EntityType<Value>) {
    return Value{{cell}};
  } else {
    return static_cast<Value>(cell);
  }
}

}  // namespace internal
}  // namespace odeon
