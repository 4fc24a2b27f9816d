#pragma once

#include "odeon/worlds/files/document.h"

namespace odeon::world_files {

// In the pixels in which Tiled places objects.
struct Point {
  double x = 0;
  double y = 0;

  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
};

// How a map's cells lie among those pixels.
class Projection {
 public:
  Projection(const Document& document, Element map);

  World::Shape shape() const { return shape_; }
  // An oblique map is not, though its shape is.
  bool is_isometric() const { return is_isometric_; }
  // A cell's size. It is not above 0 if the map gives none, and then nothing can be placed.
  Point tile() const { return tile_; }

  Point CentreOf(Place cell) const;
  Place CellOf(Point point) const;

  // Tiled offsets layers, turns objects and draws tiles on the screen, which shows an isometric or
  // oblique map's pixels at a slant. These take a distance from the one to the other.
  Point ToScreen(Point distance) const;
  Point FromScreen(Point distance) const;

 private:
  void Slant(Point across, Point down);
  void Stagger(Element map, double side);

  World::Shape shape_ = World::Shape::kOrthogonal;
  bool is_isometric_ = false;
  Point tile_;
  Point step_;  // From one column and one row to the next.
  // A pixel along each axis, on the screen.
  Point across_{1, 0};
  Point down_{0, 1};
  bool staggers_columns_ = false;
  bool staggers_rows_ = false;
  int shifted_parity_ = 1;
};

}  // namespace odeon::world_files
