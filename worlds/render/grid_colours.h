#pragma once

#include <vector>

#include "odeon/worlds/render/canvas.h"
#include "odeon/worlds/world.h"

namespace odeon::render {

// The colour of each cell of a grid, from its tile and its layers. It borrows the world.
class GridColours {
 public:
  explicit GridColours(const World& world);

  // kPaper outside the grid.
  Colour At(Place at) const;

 private:
  Colour Relief(Place at) const;

  const World& world_;
  const Layer* heights_ = nullptr;
  const Layer* resources_ = nullptr;
  std::vector<const Layer*> painted_;  // From the bottom up.
  std::vector<Colour> palette_;
  double lowest_ = 0;
  double shore_ = 0;
  double highest_ = 0;
  double usual_slope_ = 0;
};

}  // namespace odeon::render
