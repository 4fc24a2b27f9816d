#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "odeon/engine/kind.h"
#include "odeon/worlds/world.h"

namespace odeon {

// Clockwise. Up is towards row 0.
enum class Direction : uint8_t {
  kUp,
  kUpRight,
  kRight,
  kDownRight,
  kDown,
  kDownLeft,
  kLeft,
  kUpLeft
};

constexpr Direction Opposite(Direction direction) {
  return static_cast<Direction>(static_cast<unsigned>(direction) ^ 4U);
}

// The size of a board. Its squares go by `names` in reading order, or else by numbers from 1.
struct Grid {
  int columns = 0;
  int rows = 0;
  std::vector<std::string> names;
};

namespace internal {

// For each square, null included, the square in each direction.
using Neighbours = std::vector<std::array<int32_t, 8>>;
std::shared_ptr<const Neighbours> NeighboursOn(const Grid& grid);

}  // namespace internal

// Beings that are the squares of a grid.
template <EntityType T>
class Board : public Kind<T> {
 public:
  Board(Kind<T> kind, const Grid& grid)
      : Kind<T>(kind),
        area_{0, 0, grid.columns, grid.rows},
        owner_(internal::NeighboursOn(grid)),
        neighbours_(owner_->data()) {}

  // Null off the board.
  T At(int x, int y) const { return area_.Contains({x, y}) ? T{{y * area_.right + x + 1}} : T{}; }
  Place PlaceOf(T square) const {
    return {square.index() % area_.right, square.index() / area_.right};
  }

  // Null off the board, and from null.
  T Next(T square, Direction direction) const {
    return T{{neighbours_[square.row][static_cast<int>(direction)]}};
  }

  // How many squares in a row pass `test`, going from the one next to `from`.
  template <class Test>
  int Run(T from, Direction direction, const Test& test) const {
    int length = 0;
    for (T at = Next(from, direction); at && test(at); at = Next(at, direction)) ++length;
    return length;
  }

  // The longest straight or diagonal line made of `through` and squares that pass `test`.
  template <class Test>
  int LongestLine(T through, const Test& test) const {
    const auto line = [&](Direction direction) {
      return Run(through, direction, test) + 1 + Run(through, Opposite(direction), test);
    };
    return std::max({line(Direction::kUp), line(Direction::kUpRight), line(Direction::kRight),
                     line(Direction::kDownRight)});
  }

 private:
  Area area_;
  std::shared_ptr<const internal::Neighbours> owner_;
  const std::array<int32_t, 8>* neighbours_;
};

}  // namespace odeon
