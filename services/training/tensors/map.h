#pragma once

#include <absl/status/statusor.h>

#include <cstdint>
#include <optional>

#include "odeon/engine/game.h"
#include "odeon/v1/training.pb.h"

namespace odeon::tensors {

// The attributes "x" and "y" of a kind, as places in the schema's list.
struct Coordinates {
  int x = 0;
  int y = 0;
};

// Nothing unless the kind's entities can be marked on a map.
std::optional<Coordinates> CoordinatesOf(const Schema& schema, int kind);

// Nothing for a game that has no map, or one too large to show whole and no body to centre it on.
// `window` and the failures are as for LayoutOf.
absl::StatusOr<std::optional<v1::Map>> MapOf(const Game& game, uint32_t window);

}  // namespace odeon::tensors
