#pragma once

#include <absl/status/statusor.h>

#include <cstdint>
#include <span>

#include "odeon/engine/game.h"
#include "odeon/engine/view.h"

namespace odeon::training {

// The view of cells that a client has sent, if it is fit for a Belief: it has the shape of a view
// of this game, all that is public, and each value in its range. Whether play could lead to it is
// not asked. InvalidArgument names the first fault.
absl::StatusOr<View> CheckedView(const Game& game, std::span<const Cell> cells);

// The size of such a view's world, or 0.
int64_t TilesOf(const View& view);

}  // namespace odeon::training
