#include "odeon/games/arcade/file/plan.h"

#include <algorithm>
#include <tuple>

namespace odeon::arcade {
namespace {

constexpr Properties kVelocity = Bit(kVx) | Bit(kVy);

// In terms of the properties that a state holds.
Properties Plain(Properties properties) {
  if ((properties & Bit(kSize)) != 0) properties |= Bit(kWidth) | Bit(kHeight);
  if ((properties & (kVelocity | Bit(kSpeed) | Bit(kHeading))) != 0) properties |= kVelocity;
  return properties & ~(Bit(kSize) | Bit(kSpeed) | Bit(kHeading) | Bit(kAge));
}

void PlanProperties(const Blueprint& game, Sort& sort) {
  if (sort.walk != Sort::Walk::kNo) sort.changed |= Bit(kAngle);
  Properties varying = sort.stored | sort.changed | Bit(kX) | Bit(kY);
  if (sort.is_created) varying |= (Bit(kSeat) | Bit(kAngle)) & ~sort.given;
  for (const auto& [what, value] : sort.start) {
    if (!value.is_constant() || what >= kVx) {
      varying |= Bit(what);
      continue;
    }
    const Fixed constant = std::clamp(value.operations[0].value, value.min, value.max);
    ForEachBit(Plain(Bit(what)), [&](int each) { sort.constants[each] = constant; });
  }
  sort.constants[kSeat] = std::clamp<Fixed>(sort.constants[kSeat] / kOne, 0, game.seats - 1) * kOne;
  sort.constants[kAngle] = Normalised(sort.constants[kAngle]);
  if (game.seats == 1) varying &= ~Bit(kSeat);
  // Another kind's variables may be among those that a component changes.
  const Properties variables = Bit(kMostVariables) - 1;
  std::fill_n(sort.constants.begin(), kMostVariables, 0);
  sort.stored = (Plain(varying) & ~variables) | sort.variables;
  sort.moves |= (sort.stored & kVelocity) != 0;
  for (int property = kWidth; property <= kAngle && sort.touches != 0; ++property) {
    if ((Plain(sort.changed) & Bit(property)) != 0) sort.unsensed[property - kWidth] = sort.slots++;
  }
}

}  // namespace

void Plan(Blueprint& game) {
  for (int kind = 0; kind < std::ssize(game.sorts); ++kind) {
    Sort& sort = game.sorts[kind];
    PlanProperties(game, sort);
    // The rarer kind looks: one ball for a hundred bricks.
    sort.seeks = sort.touches & ~kAllObjects;
    ForEachBit(sort.touches & kAllObjects, [&](int other) {
      if (std::tie(sort.capacity, kind) <= std::tie(game.sorts[other].capacity, other)) {
        sort.seeks |= Bit(other);
      }
    });
  }
}

}  // namespace odeon::arcade
