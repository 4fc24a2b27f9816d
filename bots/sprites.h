#pragma once

#include <complex>
#include <optional>
#include <string_view>
#include <vector>

#include "odeon/engine/view.h"

namespace odeon {

// A place or a velocity in an arena: x is the real part, and y, which grows downwards, the other.
using Point = std::complex<double>;

// One object of an arcade game. It borrows the view.
struct Sprite {
  // A property or variable. Throws std::invalid_argument if the state holds none of that name.
  double operator[](std::string_view property) const;

  Point at() const { return {x, y}; }
  Point velocity() const { return {(*this)["vx"], (*this)["vy"]}; }

  const View* view = nullptr;
  int kind = 0;
  int row = 0;
  double x = 0;
  double y = 0;
};

// The living objects of one name. Throws std::invalid_argument if the game has no such object.
std::vector<Sprite> SpritesOf(const View& view, std::string_view name);

// The width and the height. Nothing unless it is an arcade game.
std::optional<Point> ArenaOf(const View& view);

}  // namespace odeon
