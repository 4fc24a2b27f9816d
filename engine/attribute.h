#pragma once

#include <cstdint>
#include <type_traits>

#include "odeon/engine/kind.h"

namespace odeon {
namespace internal {

[[noreturn]] void ThrowBadElement(int element, int length);

// What all of an attribute's values have in common.
struct ColumnKey {
  int attribute;
  uint32_t address;
  // Of the target's ids, for a link to a pool.
  uint32_t id_address;
  int64_t min;
  int64_t max;
};

// One value in a state. It refers to its column: GCC does not optimise away a copy of one.
template <class D>
struct Slot {
  const ColumnKey& column;
  uint32_t address;
  bool owner_is_null;
};

// A link to a pooled being holds its id beside its row, which is how it goes stale.
template <class D>
inline constexpr int kWidth = PoolDomain<D> || WideDomain<D> ? 2 : 1;

}  // namespace internal

// The key to one value, or one array of values, for each `Owner`. State::Get and Impact::Set take
// it followed by the owner, unless that is the scene, and by the element, if it is an array.
template <class Owner, class D, bool kIsArray = false>
class Attribute {
 public:
  using Value = typename D::Value;

  Attribute(int id, const AttributeSchema& schema, uint32_t id_address)
      : column_{id, schema.address, id_address, schema.domain.min, schema.domain.max},
        length_(schema.length) {}

  internal::Slot<D> At() const
    requires(std::is_same_v<Owner, Scene> && !kIsArray)
  {
    return Offset(0, false);
  }
  internal::Slot<D> At(int element) const
    requires(std::is_same_v<Owner, Scene> && kIsArray)
  {
    return Offset(Checked(element), false);
  }
  internal::Slot<D> At(Owner owner) const
    requires(EntityType<Owner> && !kIsArray)
  {
    return Offset(owner.row, !owner);
  }
  internal::Slot<D> At(Owner owner, int element) const
    requires(EntityType<Owner> && kIsArray)
  {
    return Offset(owner.row * length_ + Checked(element), !owner);
  }

 private:
  int Checked(int element) const {
    if (element < 0 || element >= length_) internal::ThrowBadElement(element, length_);
    return element;
  }

  internal::Slot<D> Offset(int values, bool owner_is_null) const {
    return {column_, column_.address + values * internal::kWidth<D>, owner_is_null};
  }

  internal::ColumnKey column_;
  int length_;
};

}  // namespace odeon
