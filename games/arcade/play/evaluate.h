#pragma once

#include <optional>
#include <vector>

#include "odeon/games/arcade/play/play.h"

namespace odeon::arcade {

namespace internal {
Fixed Calculate(Play& play, const Quantity& quantity, const Cast& cast);
}  // namespace internal

// 0 for an empty one.
inline Fixed Evaluate(Play& play, const Quantity& quantity, const Cast& cast) {
  if (quantity.empty()) return 0;
  return std::clamp(quantity.is_constant() ? quantity.operations[0].value
                                           : internal::Calculate(play, quantity, cast),
                    quantity.min, quantity.max);
}

// Replaces `found` with the objects that a target picks. A tag never means the object itself,
// unless all are picked.
void FindTargets(Play& play, const Target& target, const Cast& cast, std::vector<Thing>& found);
// Where the pointer or the closest target is.
std::optional<Vec> AimOf(Play& play, const Target& target, const Cast& cast);

}  // namespace odeon::arcade
