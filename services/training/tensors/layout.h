#pragma once

#include <absl/status/statusor.h>

#include <cstdint>

#include "odeon/engine/game.h"
#include "odeon/v1/training.pb.h"

namespace odeon::tensors {

// How a seat's view of the game becomes a tensor, and its moves a mask. `window` is as in
// GetLayoutRequest. InvalidArgument for a window that is unsound or that the game cannot have, and
// for a tensor of more than 4,194,304 values.
absl::StatusOr<v1::Layout> LayoutOf(const Game& game, uint32_t window = 0);

}  // namespace odeon::tensors
