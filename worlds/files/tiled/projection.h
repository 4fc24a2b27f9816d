#pragma once

#include "odeon/worlds/files/document.h"

namespace odeon::world_files {

// In the pixels in which Tiled places objects.
struct Point {
  double x = 0;
  double y = 0;
};

// How a map's cells lie among those pixels.
class Projection {
 public:
  Projection(const Document& document, Element map);

  World::Shape shape() const { return shape_; }
  bool is_isometric() const { return is_isometric_; }
  // A cell's size. It is 0 if the map gives none, and then nothing can be placed.
  Point tile() const { return tile_; }

  Point CentreOf(Place cell) const;
  Place CellOf(Point point) const;

 private:
  World::Shape shape_ = World::Shape::kOrthogonal;
  bool is_isometric_ = false;
  Point tile_;
  Point step_;  // From one column and one row to the next.
  bool staggers_columns_ = false;
  bool staggers_rows_ = false;
  int shifted_parity_ = 1;
};

}  // namespace odeon::world_files
