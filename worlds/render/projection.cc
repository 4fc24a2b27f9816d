#include "odeon/worlds/render/projection.h"

#include <limits>
#include <numbers>

namespace odeon::render {
namespace {

using Shape = World::Shape;

Place Floor(double x, double y) {
  return {static_cast<int>(std::floor(x)), static_cast<int>(std::floor(y))};
}

// Of the rows or columns that are shifted. Tiled counts them from its own origin.
int ShiftedParity(const Properties& properties, bool of_columns) {
  const std::string_view first =
      PropertyOf(properties, of_columns ? "tiled.origin_x" : "tiled.origin_y");
  const bool first_is_odd = !first.empty() && (first.back() - '0') % 2 == 1;
  return (PropertyOf(properties, "tiled.staggerindex") == "even") == first_is_odd ? 1 : 0;
}

}  // namespace

Projection::Projection(const World& world)
    : shape_(world.parts().shape),
      width_(world.width()),
      height_(world.height()),
      shifts_columns_(PropertyOf(world.parts().properties, "tiled.staggeraxis") == "x"),
      shifted_parity_(ShiftedParity(world.parts().properties, shifts_columns_)),
      cell_{1, 0.5},
      pitch_(shifts_columns_ ? Point{0.5, 0.5} : Point{1, 0.25}) {
  if (shape_ != Shape::kHexagonal) return;
  constexpr double kTipToTip = 2 / std::numbers::sqrt3;
  cell_ = shifts_columns_ ? Point{kTipToTip, 1} : Point{1, kTipToTip};
  pitch_ = shifts_columns_ ? Point{0.75 * kTipToTip, 1} : Point{1, 0.75 * kTipToTip};
}

Point Projection::size() const {
  if (shape_ == Shape::kOrthogonal) return {1.0 * width_, 1.0 * height_};
  if (shape_ == Shape::kIsometric) return cell_ * ((width_ + height_) / 2.0);
  const Point shift = shifts_columns_ ? Point{0, pitch_.y / 2} : Point{pitch_.x / 2, 0};
  return Point{(width_ - 1) * pitch_.x, (height_ - 1) * pitch_.y} + cell_ + shift;
}

Point Projection::CentreOf(Place cell) const {
  if (shape_ == Shape::kOrthogonal) return {cell.x + 0.5, cell.y + 0.5};
  if (shape_ == Shape::kIsometric) {
    return {(cell.x - cell.y + height_) / 2.0, (cell.x + cell.y + 1) / 4.0};
  }
  const bool shifted = std::abs(shifts_columns_ ? cell.x : cell.y) % 2 == shifted_parity_;
  const double shift = shifted ? 0.5 : 0;
  return cell_ * 0.5 + Point{(cell.x + (shifts_columns_ ? 0 : shift)) * pitch_.x,
                             (cell.y + (shifts_columns_ ? shift : 0)) * pitch_.y};
}

Place Projection::CellAt(Point point) const {
  if (shape_ == Shape::kOrthogonal) return Floor(point.x, point.y);
  if (shape_ != Shape::kIsometric) return StaggeredCellAt(point);
  const double across = point.x - height_ / 2.0;
  return Floor(2 * point.y + across, 2 * point.y - across);
}

// Diamonds and hexagons are each the points nearest to their centre, by measures of their own.
Place Projection::StaggeredCellAt(Point point) const {
  const Place last = Floor(point.x / pitch_.x, point.y / pitch_.y);
  Place nearest;
  double least = std::numeric_limits<double>::infinity();
  for (const Place back : {Place{0, 0}, Place{1, 0}, Place{0, 1}, Place{1, 1}}) {
    const Point apart = CentreOf(last - back) - point;
    const double distance = shape_ == Shape::kHexagonal ? apart.x * apart.x + apart.y * apart.y
                                                        : std::abs(apart.x) + 2 * std::abs(apart.y);
    if (distance >= least) continue;
    least = distance;
    nearest = last - back;
  }
  return nearest;
}

}  // namespace odeon::render
