#pragma once

#include "odeon/worlds/render/canvas.h"
#include "odeon/worlds/world.h"

namespace odeon::render {

// Where the cells of a grid lie on a plane, on which a cell is about 1 wide.
class Projection {
 public:
  // Staggered and hexagonal grids follow their properties "tiled.staggeraxis" and
  // "tiled.staggerindex". Without them the odd rows are shifted.
  explicit Projection(const World& world);

  // Of the whole grid, from 0,0.
  Point size() const;
  Point CentreOf(Place cell) const;
  // It may lie off the grid.
  Place CellAt(Point point) const;

 private:
  Place StaggeredCellAt(Point point) const;

  World::Shape shape_;
  int width_;
  int height_;
  bool shifts_columns_;
  int shifted_parity_;
  Point cell_;   // Its width and height.
  Point pitch_;  // From one column, and one row, to the next.
};

}  // namespace odeon::render
