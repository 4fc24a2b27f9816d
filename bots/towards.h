#pragma once

#include <functional>
#include <optional>
#include <span>

#include "odeon/engine/view.h"

namespace odeon {

// The part of the world that is in play. The game has worlds.
Area BoundsOf(const View& view);

struct WalkOptions {
  // Whether each edge of the map joins the opposite one.
  bool wraps = false;
  // For cells that are floor and still in the way, as where another avatar stands.
  std::function<bool(Place)> is_blocked;
};

// The first step, of one cell up, down, left or right, on a shortest way from `from` to the nearest
// of `goals` over the terrain of a view. Cells that it does not show are taken to be floor. Nothing
// if `from` is a goal, or if what it shows cuts off every way that a search of 100,000 cells finds.
std::optional<Place> StepTowards(const View& view, Place from, std::span<const Place> goals,
                                 const WalkOptions& options = {});

}  // namespace odeon
