// Boost.Geometry is slow to compile, so no other file includes it.

#include "games/arcade/geometry/oracle.h"

#include <algorithm>
#include <boost/geometry/algorithms/convex_hull.hpp>
#include <boost/geometry/algorithms/distance.hpp>
#include <boost/geometry/algorithms/intersects.hpp>
#include <boost/geometry/algorithms/within.hpp>
#include <boost/geometry/geometries/multi_point.hpp>
#include <boost/geometry/geometries/register/point.hpp>
#include <boost/geometry/geometries/ring.hpp>
#include <boost/geometry/geometries/segment.hpp>
#include <boost/geometry/strategies/cartesian.hpp>
#include <cstddef>
#include <limits>
#include <span>
#include <variant>

#include "odeon/games/arcade/geometry/fixed.h"
#include "odeon/games/arcade/geometry/shape.h"

BOOST_GEOMETRY_REGISTER_POINT_2D(odeon::arcade::oracle::Real, double, cs::cartesian, x, y)

namespace odeon::arcade::oracle {
namespace {

namespace bg = boost::geometry;

using Points = bg::model::multi_point<Real>;
using Ring = bg::model::ring<Real>;
using Segment = bg::model::segment<Real>;
using Figure = std::variant<Real, Segment, Ring>;

Real RealOf(Vec v) { return {static_cast<double>(v.x), static_cast<double>(v.y)}; }

std::span<const Vec> Corners(const Shape& shape) {
  return std::span(shape.corners).first(shape.count);
}

Ring Hull(const Points& points) {
  Ring hull;
  bg::convex_hull(points, hull);
  return hull;
}

// Without the radius. A flat polygon is not valid to Boost, so it becomes a segment or a point.
Figure FigureOf(const Shape& shape, Vec origin) {
  const auto [first, last] = std::ranges::minmax(Corners(shape));
  if (first == last) return RealOf(first - origin);
  Points points;
  bool flat = true;
  for (const Vec corner : Corners(shape)) {
    points.push_back(RealOf(corner - origin));
    flat &= (last.x - first.x) * (corner.y - first.y) == (last.y - first.y) * (corner.x - first.x);
  }
  if (flat) return Segment(RealOf(first - origin), RealOf(last - origin));
  return Hull(points);
}

}  // namespace

bool Overlap(const Shape& a, const Shape& b) {
  if (a.count > 1 && b.radius > 0) return oracle::Overlap(b, a);
  const Vec origin = a.corners[0];
  const Figure other = FigureOf(b, origin);
  if (const Fixed radius = a.radius + b.radius; radius > 0) {
    const auto distance = [](const auto& figure) -> double { return bg::distance(Real{}, figure); };
    return std::visit(distance, other) <= radius + kNoise;
  }
  return std::visit([](const auto& one, const auto& two) { return bg::intersects(one, two); },
                    FigureOf(a, origin), other);
}

Obstacle::Obstacle(const Shape& a, const Shape& b, Vec motion) : radius_(a.radius + b.radius) {
  Points points;
  for (const Vec from : Corners(a)) {
    for (const Vec to : Corners(b)) {
      points.push_back(RealOf(to - from));
      if (motion != Vec{}) points.push_back(RealOf(to - from - motion));
    }
  }
  hull_ = Hull(points);
}

double Obstacle::Gap(Real move) const {
  double distance = bg::distance(move, hull_.front());
  for (size_t i = 1; i < hull_.size(); ++i) {
    distance = std::min(distance, bg::distance(move, Segment(hull_[i - 1], hull_[i])));
  }
  return (bg::within(move, Ring(hull_.begin(), hull_.end())) ? -distance : distance) - radius_;
}

double Obstacle::GapAlong(Direction direction, Real move) const {
  double least = std::numeric_limits<double>::infinity();
  for (const Real corner : hull_) {
    least = std::min(least, (move.x - corner.x) * direction.x + (move.y - corner.y) * direction.y);
  }
  return least / Direction::kUnit - radius_;
}

}  // namespace odeon::arcade::oracle
