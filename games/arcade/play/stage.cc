#include "odeon/games/arcade/play/stage.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

namespace odeon::arcade {
namespace {

constexpr int kRowsInAKind = 1 << 16;
constexpr int kWorkOfADraw = 8;

Fixed Rounded(Fixed value) { return Scaled(value, 1, kOne); }

}  // namespace

void Stage::ThrowOverworked() {
  throw RuleError(fmt::format(
      "a step needs more than the limit of {} operations; use fewer objects or narrower rules, or "
      "a \"cell_size\" near the objects' size",
      kMostWork));
}

Fixed Stage::Get(Thing thing, int property) const {
  if (!thing.is_object()) return 0;
  switch (property) {
    case kSize:
      return Plain(thing, kWidth);
    case kSpeed:
      return Length(VelocityOf(thing));
    case kHeading:
      return VelocityOf(thing) == Vec{} ? Plain(thing, kAngle) : AngleOf(VelocityOf(thing));
    case kAge:
      return Scaled(AgeOf(thing), kOne, game().cycles);
    default:
      return Plain(thing, property);
  }
}

void Stage::Set(Thing thing, int property, Fixed value) {
  if (!thing.is_object()) return;
  if (property == kSize) {
    Write(thing, kWidth, value);
    Write(thing, kHeight, value);
  } else if (property == kSpeed) {
    const Vec velocity = VelocityOf(thing);
    const Direction way = velocity == Vec{} ? Heading(Plain(thing, kAngle)) : DirectionOf(velocity);
    SetVelocity(thing, way.Times(std::clamp(value, Fixed{-kMostSpeed} * kOne, kMostSpeed * kOne)));
  } else if (property == kHeading) {
    SetVelocity(thing, Heading(value).Times(Get(thing, kSpeed)));
  } else {
    Write(thing, property, property == kAngle ? Normalised(value) : value);
  }
}

void Stage::Write(Thing object, int property, Fixed value) {
  const auto& column = setup_.tables[object.kind].columns[property];
  if (!column) return;
  value = std::clamp(value, setup_.Least(property), setup_.Most(property));
  if (property >= kWidth && property <= kAngle) {
    const Slot unsensed = SortOf(object).unsensed[property - kWidth];
    if (unsensed != kNoSlot) {
      Remember(object, unsensed, Recall(object, unsensed) + value - Plain(object, property));
    }
    if (property == kX || property == kY) ++revision_;
  }
  impact_.Set(*column, Row(object),
              static_cast<int32_t>(property == kSeat ? Rounded(value) : value));
}

void Stage::MarkSensed(Thing object) {
  for (const Slot slot : SortOf(object).unsensed) {
    if (slot != kNoSlot) Remember(object, slot, 0);
  }
}

void Stage::Remember(Thing object, Slot slot, int64_t value) {
  constexpr int64_t kMost = std::numeric_limits<int32_t>::max();
  impact_.Set(*setup_.tables[object.kind].memory, Row(object), slot,
              static_cast<int32_t>(std::clamp(value, -kMost, kMost)));
}

Thing Stage::RecallThing(Thing object, Slot slot) const {
  const int32_t packed = Recall(object, slot);
  const Thing thing{packed / kRowsInAKind - 1, packed % kRowsInAKind};
  // A state can come from a file, and so the cells may hold anything.
  if (thing.kind < 0 || thing.kind >= std::ssize(setup_.tables)) return {};
  const Pool<Being>& pool = setup_.tables[thing.kind].pool;
  const int32_t id = thing.row <= pool.capacity ? impact_.IdOf(pool, Row(thing)) : 0;
  return id != 0 && id == Recall(object, slot + 1) ? thing : Thing{};
}

void Stage::RememberThing(Thing object, Slot slot, Thing thing) {
  if (!thing.is_object()) return Remember(object, slot, 0);
  Remember(object, slot, (thing.kind + 1) * kRowsInAKind + thing.row);
  Remember(object, slot + 1, impact_.IdOf(setup_.tables[thing.kind].pool, Row(thing)));
}

Thing Stage::Create(int kind) {
  const Setup::Table& table = setup_.tables[kind];
  if (impact_.Count(table.pool) == table.pool.capacity) {
    throw RuleError(fmt::format(
        "there would be more than the limit of {} of \"{}\"; destroy some, or raise its \"max\"",
        table.pool.capacity, game().sorts[kind].name));
  }
  Charge(8 + game().sorts[kind].slots + table.pool.capacity / 512);
  const Being being = impact_.Create(table.pool);
  impact_.Set(table.born, being, cycle());
  ++revision_;
  return {kind, being.row};
}

void Stage::Destroy(Thing object) {
  impact_.Destroy(setup_.tables[object.kind].pool, Row(object));
  ++revision_;
}

int Stage::Count(Kinds kinds) const {
  int count = 0;
  ForEachBit(kinds & (Bit(static_cast<int>(setup_.tables.size())) - 1),
             [&](int kind) { count += impact_.Count(setup_.tables[kind].pool); });
  return count;
}

Fixed Stage::CounterOf(int counter, int seat) const {
  const Setup::CounterKey& key = setup_.counters[counter];
  const Fixed cell =
      key.own ? impact_.Get(*key.own, Actor::InSeat(seat)) : impact_.Get(*key.shared);
  return game().counters[counter].is_meter ? cell : cell * kOne;
}

void Stage::SetCounter(int counter, int seat, Fixed value) {
  const Counter& rule = game().counters[counter];
  value = std::clamp(value, rule.min, rule.max);
  const auto cell = static_cast<int32_t>(rule.is_meter ? value : Rounded(value));
  if (const Setup::CounterKey& key = setup_.counters[counter]; key.own) {
    impact_.Set(*key.own, Actor::InSeat(seat), cell);
  } else {
    impact_.Set(*key.shared, cell);
  }
}

int Stage::SeatAt(Fixed number) const {
  return static_cast<int>(std::clamp<Fixed>(Rounded(number), 0, game().seats - 1));
}

std::optional<Vec> Stage::PointerOf(int seat) const {
  const Actor actor = Actor::InSeat(seat);
  const std::optional<Setup::Pointer>& pointer = setup_.pointer;
  if (!pointer || !impact_.Get(pointer->pointing, actor)) return std::nullopt;
  return Vec{impact_.Get(pointer->x, actor) * kOne, impact_.Get(pointer->y, actor) * kOne};
}

int Stage::Draw(int bound) {
  Charge(kWorkOfADraw);
  return impact_.Draw(setup_.chance, bound);
}

}  // namespace odeon::arcade
