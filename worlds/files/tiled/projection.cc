#include "odeon/worlds/files/tiled/projection.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "odeon/worlds/files/text.h"

namespace odeon::world_files {
namespace {

using Shape = World::Shape;

// Far enough from overflow for an origin to be taken off it.
int Floor(double value) {
  constexpr double kMost = 1 << 29;
  return static_cast<int>(std::clamp(std::floor(value), -kMost, kMost));
}

}  // namespace

Projection::Projection(const Document& document, Element map) {
  const std::string_view orientation = map.attribute("orientation").as_string("orthogonal");
  is_isometric_ = orientation == "isometric";
  if (is_isometric_ || orientation == "oblique") {
    shape_ = Shape::kIsometric;
  } else if (orientation == "staggered") {
    shape_ = Shape::kStaggered;
  } else if (orientation == "hexagonal") {
    shape_ = Shape::kHexagonal;
  } else if (orientation != "orthogonal") {
    document.Fail(map, fmt::format("the orientation {} is none of orthogonal, isometric, oblique, "
                                   "staggered and hexagonal",
                                   Quoted(orientation)));
  }
  const auto pixels = [&](const char* name) {
    return static_cast<double>(document.Integer(map, name, 0, INT32_MAX, 0));
  };
  tile_ = {pixels(is_isometric_ ? "tileheight" : "tilewidth"), pixels("tileheight")};
  step_ = tile_;
  if (shape_ != Shape::kStaggered && shape_ != Shape::kHexagonal) return;
  staggers_columns_ = IsAnyOf(map.attribute("staggeraxis").value(), {"x"});
  staggers_rows_ = !staggers_columns_;
  shifted_parity_ = IsAnyOf(map.attribute("staggerindex").value(), {"even"}) ? 0 : 1;
  double& step = staggers_columns_ ? step_.x : step_.y;
  step = (step + (shape_ == Shape::kHexagonal ? pixels("hexsidelength") : 0)) / 2;
}

Point Projection::CentreOf(Place cell) const {
  Point centre{cell.x * step_.x + tile_.x / 2, cell.y * step_.y + tile_.y / 2};
  if (staggers_rows_ && (cell.y & 1) == shifted_parity_) centre.x += tile_.x / 2;
  if (staggers_columns_ && (cell.x & 1) == shifted_parity_) centre.y += tile_.y / 2;
  return centre;
}

Place Projection::CellOf(Point point) const {
  const Place guess{Floor(point.x / step_.x), Floor(point.y / step_.y)};
  if (!staggers_rows_ && !staggers_columns_) return guess;
  const auto distance = [&](Place cell) {
    const Point centre = CentreOf(cell);
    const double across = std::abs(centre.x - point.x);
    const double down = std::abs(centre.y - point.y);
    // The first measure parts the plane into diamonds, and the second into hexagons.
    return shape_ == Shape::kStaggered ? across / tile_.x + down / tile_.y
                                       : across * across + down * down;
  };
  return std::ranges::min({guess, guess - Place{1, 0}, guess - Place{0, 1}, guess - Place{1, 1}},
                          {}, distance);
}

}  // namespace odeon::world_files
