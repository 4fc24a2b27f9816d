#pragma once

#include <algorithm>

namespace odeon {

// A cell of a grid: column and row, counted from 0 at the top left.
struct Place {
  int x = 0;
  int y = 0;

  friend bool operator==(Place, Place) = default;
  friend Place operator+(Place a, Place b) { return {a.x + b.x, a.y + b.y}; }
  friend Place operator-(Place a, Place b) { return {a.x - b.x, a.y - b.y}; }
};

// The cells from (left, top) up to, and not including, (right, bottom).
struct Area {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  // The square of cells at most `radius` away from `centre` along each axis.
  static Area Around(Place centre, int radius) {
    return {centre.x - radius, centre.y - radius, centre.x + radius + 1, centre.y + radius + 1};
  }

  int width() const { return right - left; }
  int height() const { return bottom - top; }
  bool Contains(Place at) const {
    return at.x >= left && at.x < right && at.y >= top && at.y < bottom;
  }
  // The part of this area that lies inside `other`.
  Area Within(const Area& other) const {
    return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
            std::min(bottom, other.bottom)};
  }
  // Where a place lies if each edge of the area, which is not empty, joins the opposite one.
  Place Wrap(Place at) const {
    if (Contains(at)) return at;
    return {left + ((at.x - left) % width() + width()) % width(),
            top + ((at.y - top) % height() + height()) % height()};
  }

  friend bool operator==(const Area&, const Area&) = default;
};

}  // namespace odeon
