#pragma once

#include <compare>
#include <optional>

#include "odeon/games/arcade/play/setup.h"

namespace odeon::arcade {

// An object; or with no row, scenery; or nothing.
struct Thing {
  int32_t kind = -1;
  int32_t row = 0;

  explicit operator bool() const { return kind >= 0; }
  bool is_object() const { return row != 0; }
  friend auto operator<=>(Thing, Thing) = default;
};

// A match's objects, counters and input, for the length of one step. Every write saturates.
class Stage {
 public:
  Stage(const Setup& setup, Impact& impact) : setup_(setup), impact_(impact) {}

  const Setup& setup() const { return setup_; }
  const Blueprint& game() const { return setup_.game; }
  const Sort& SortOf(Thing object) const { return game().sorts[object.kind]; }
  Impact& impact() const { return impact_; }

  // Counts work, and throws RuleError once a step has done too much.
  void Charge(int64_t work) {
    work_ += work;
    if (work_ > kMostWork) [[unlikely]]
      ThrowOverworked();
  }

  int32_t cycle() const { return impact_.Get(setup_.cycle); }
  // In cycles. It is 0 in an object's first.
  int32_t AgeOf(Thing object) const {
    return std::max(0, cycle() - impact_.Get(setup_.tables[object.kind].born, Row(object)));
  }
  // At least 1.
  int32_t CyclesIn(Fixed seconds) const {
    return static_cast<int32_t>(std::max<Fixed>(1, Scaled(seconds, game().cycles, kOne)));
  }

  // Of an object, for any property but kSize, kSpeed, kHeading and kAge.
  Fixed Plain(Thing object, int property) const {
    const auto& column = setup_.tables[object.kind].columns[property];
    if (!column) return SortOf(object).constants[property];
    return impact_.Get(*column, Row(object)) * (property == kSeat ? kOne : 1);
  }
  Vec PositionOf(Thing object) const { return {Plain(object, kX), Plain(object, kY)}; }
  Vec VelocityOf(Thing object) const { return {Plain(object, kVx), Plain(object, kVy)}; }
  int SeatOf(Thing object) const { return static_cast<int>(Plain(object, kSeat) / kOne); }
  // 0 for what is no object.
  Fixed Get(Thing thing, int property) const;
  // Does nothing to what lacks the property.
  void Set(Thing thing, int property, Fixed value);
  void SetVelocity(Thing object, Vec velocity) {
    Set(object, kVx, velocity.x);
    Set(object, kVy, velocity.y);
  }
  // Says that collisions have been sensed for the object as it now is.
  void MarkSensed(Thing object);

  int32_t Recall(Thing object, Slot slot) const {
    return impact_.Get(*setup_.tables[object.kind].memory, Row(object), slot);
  }
  void Remember(Thing object, Slot slot, int64_t value);
  // These take two slots. What has been destroyed since is recalled as nothing.
  Thing RecallThing(Thing object, Slot slot) const;
  void RememberThing(Thing object, Slot slot, Thing thing);

  // Its first cycle is the one that begins next. Throws RuleError if there is no room.
  Thing Create(int kind);
  void Destroy(Thing object);
  // Goes up whenever an object comes, goes or moves.
  int64_t revision() const { return revision_; }
  int Count(Kinds kinds) const;
  template <class Visit>
  void ForEach(Kinds kinds, const Visit& visit) const {
    ForEachBit(kinds & (Bit(static_cast<int>(setup_.tables.size())) - 1), [&](int kind) {
      for (const Being being : impact_.All(setup_.tables[kind].pool)) visit(Thing{kind, being.row});
    });
  }

  Fixed CounterOf(int counter, int seat) const;
  void SetCounter(int counter, int seat, Fixed value);
  // The seat that a number names.
  int SeatAt(Fixed number) const;

  uint32_t KeysOf(int seat) const {
    return setup_.chords[impact_.Get(setup_.keys, Actor::InSeat(seat))];
  }
  // Nothing while the seat does not point.
  std::optional<Vec> PointerOf(int seat) const;

  // From 0 up to, and not including, `bound`.
  int Draw(int bound);

 private:
  static Being Row(Thing object) { return {{object.row}}; }
  [[noreturn]] static void ThrowOverworked();
  void Write(Thing object, int property, Fixed value);

  const Setup& setup_;
  Impact& impact_;
  int64_t work_ = 0;
  int64_t revision_ = 0;
};

}  // namespace odeon::arcade
