// Whether shapes meet is decided exactly. Only the time and the normal are rounded.

#include <algorithm>
#include <cstdint>
#include <optional>

#include "odeon/games/arcade/geometry/axes.h"
#include "odeon/games/arcade/geometry/depth.h"
#include "odeon/games/arcade/geometry/fixed.h"
#include "odeon/games/arcade/geometry/shape.h"
#include "odeon/games/arcade/geometry/wide.h"

namespace odeon::arcade {
namespace internal {
namespace {

// A part of the motion, as an exact fraction.
struct Moment {
  int64_t distance;
  int64_t speed;

  int64_t Rounded() const {
    return static_cast<int64_t>(Quotient(Wide{distance} * Contact::kWholeWay, speed));
  }
  friend bool operator<(Moment a, Moment b) {
    return Wide{a.distance} * b.speed < Wide{b.distance} * a.speed;
  }
};

// Polygons and points overlap from when the last axis stops separating them until one starts to.
std::optional<Contact> SweepPolygon(const Shape& a, Vec motion, const Shape& b) {
  Moment entry = {0, 1};
  Moment exit = {1, 1};
  Vec normal;
  const bool meet = OnEveryAxis(a, b, [&](Vec axis, Span meeting) {
    int64_t speed = Dot(motion, axis);
    if (speed < 0) {
      speed = -speed;
      axis = Reversed(axis);
      meeting = {-meeting.most, -meeting.least};
    }
    if (meeting.most < 0 || meeting.least > speed) return false;
    if (const Moment closed = {meeting.least, speed};
        meeting.least > 0 &&
        (entry < closed || (!(closed < entry) && MoreOpposed(Reversed(axis), normal, motion)))) {
      entry = closed;
      normal = Reversed(axis);
    }
    if (meeting.most < speed) exit = std::min(exit, Moment{meeting.most, speed});
    return true;
  });
  if (!meet || exit < entry) return std::nullopt;
  if (entry.distance == 0) return WayOut(a, motion, b);
  return Contact{.time = entry.Rounded(), .normal = DirectionOf(normal)};
}

// Where a circle lands on the outer side of an edge. In a convex shape nothing comes before that.
std::optional<Contact> HitEdge(Vec centre, Fixed radius, Vec motion, const Shape& shape, int edge) {
  Vec from = shape.corners[edge] - centre;
  Vec along = Edge(shape, edge);
  if (Cross(along, motion) == 0) return std::nullopt;
  if (Cross(along, motion) > 0) {
    from = from + along;
    along = Reversed(along);
  }
  const Vec to = from + along;
  // With a length of 1, an upright edge needs no roots.
  if (!Slanted(along)) {
    along = {std::clamp<Fixed>(along.x, -1, 1), std::clamp<Fixed>(along.y, -1, 1)};
  }

  // Heights and speeds are products with this normal, which faces the motion.
  const Vec normal = Turned(along);
  const int64_t height = -Dot(from, normal);
  if (height <= 0 || Shadow(shape, normal).most > Dot(centre + from, normal)) return std::nullopt;
  const int64_t speed = -Dot(motion, normal);
  const int64_t square = Dot(along, along);
  const Bracket reach = OverRoot(square, radius, square);
  if (height <= reach.down || height - speed > reach.down) return std::nullopt;

  // The centre must pass between the edge's ends, each moved out by the radius.
  const Bracket shift = OverRoot(Cross(motion, normal), radius, square);
  if (Cross(motion, from) + shift.up > 0 || Cross(motion, to) + shift.down < 0) return std::nullopt;

  // On a glancing path, the fraction of the reach is worth a long way.
  const Wide fine_reach = reach.down == reach.up ? Wide{reach.up} * Contact::kWholeWay
                                                 : FineRoot(Squared(radius) * square);
  const Wide time = Quotient(Wide{height} * Contact::kWholeWay - fine_reach, speed);
  return Contact{.time = static_cast<int64_t>(time), .normal = DirectionOf(normal)};
}

// Where a point that starts at `offset` from a corner, and beyond `radius`, comes within it.
std::optional<Contact> HitCorner(Vec offset, Fixed radius, Vec motion) {
  const int64_t closing = -Dot(offset, motion);
  if (closing <= 0) return std::nullopt;
  const int64_t square = Dot(motion, motion);
  const int64_t aside = Cross(motion, offset);
  const Wide discriminant = Squared(radius) * square - Squared(aside);
  if (discriminant < 0) return std::nullopt;
  if (closing > square && Squared(closing - square) > discriminant) return std::nullopt;

  const int64_t root = discriminant == 0 ? 0 : Root(discriminant - 1) + 1;
  // The normal is found along and across the motion: the rounded time would blur a small circle's.
  const Direction seen = DirectionOf({-root, aside});
  return Contact{.time = Moment{closing - root, square}.Rounded(),
                 .normal = DirectionOf({motion.x * seen.x - motion.y * seen.y,
                                        motion.y * seen.x + motion.x * seen.y})};
}

std::optional<Contact> SweepCircle(const Shape& circle, Vec motion, const Shape& other) {
  if (Overlap(circle, other)) return WayOut(circle, motion, other);
  const Vec centre = circle.corners[0];
  const Fixed radius = circle.radius + other.radius;
  for (int i = 0; i < other.count; ++i) {
    if (auto contact = HitEdge(centre, radius, motion, other, i)) return contact;
  }
  std::optional<Contact> first;
  for (int i = 0; i < other.count; ++i) {
    const auto contact = HitCorner(centre - other.corners[i], radius, motion);
    if (contact && (!first || contact->time < first->time)) first = contact;
  }
  return first;
}

}  // namespace
}  // namespace internal

std::optional<Contact> Sweep(const Shape& a, Vec motion, const Shape& b) {
  if (a.radius == 0 && b.radius == 0) return internal::SweepPolygon(a, motion, b);
  if (!a.bounds().Swept(motion).Meets(b.bounds())) return std::nullopt;
  if (a.count == 1) return internal::SweepCircle(a, motion, b);
  std::optional<Contact> contact = internal::SweepCircle(b, internal::Reversed(motion), a);
  if (contact) contact->normal = {-contact->normal.x, -contact->normal.y};
  return contact;
}

}  // namespace odeon::arcade
