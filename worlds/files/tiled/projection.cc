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

double Cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }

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
  const Point size{pixels("tilewidth"), pixels("tileheight")};
  step_ = tile_ = {is_isometric_ ? size.y : size.x, size.y};
  if (size.x == 0 || size.y == 0) return;
  if (is_isometric_) {
    Slant({size.x / size.y / 2, 0.5}, {-size.x / size.y / 2, 0.5});
  } else if (orientation == "oblique") {
    Slant({1, document.Real(map, "skewy", 0) / size.x},
          {document.Real(map, "skewx", 0) / size.y, 1});
  } else if (shape_ != Shape::kOrthogonal) {
    Stagger(map, shape_ == Shape::kHexagonal ? pixels("hexsidelength") : 0);
  }
}

void Projection::Slant(Point across, Point down) {
  // From a screen that shows the map as a line there is no way back.
  if (Cross(across, down) == 0) return;
  across_ = across;
  down_ = down;
}

// Tiled halves in whole pixels, so the cells of an odd size lie closer than that size.
void Projection::Stagger(Element map, double side) {
  staggers_columns_ = IsAnyOf(map.attribute("staggeraxis").value(), {"x"});
  staggers_rows_ = !staggers_columns_;
  shifted_parity_ = IsAnyOf(map.attribute("staggerindex").value(), {"even"}) ? 0 : 1;
  const Point sides = staggers_columns_ ? Point{side, 0} : Point{0, side};
  const Point tips{std::trunc((tile_.x - sides.x) / 2), std::trunc((tile_.y - sides.y) / 2)};
  tile_ = tips + sides + tips;
  step_ = tile_ - (staggers_columns_ ? Point{tips.x, 0} : Point{0, tips.y});
}

Point Projection::ToScreen(Point distance) const {
  return {distance.x * across_.x + distance.y * down_.x,
          distance.x * across_.y + distance.y * down_.y};
}

Point Projection::FromScreen(Point distance) const {
  const double area = Cross(across_, down_);
  return {Cross(distance, down_) / area, Cross(across_, distance) / area};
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
