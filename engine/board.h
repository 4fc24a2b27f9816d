#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "odeon/engine/kind.h"
#include "odeon/engine/subset.h"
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

inline constexpr std::array kDirections = {
    Direction::kUp,   Direction::kUpRight,  Direction::kRight, Direction::kDownRight,
    Direction::kDown, Direction::kDownLeft, Direction::kLeft,  Direction::kUpLeft};

constexpr Direction Opposite(Direction direction) {
  return static_cast<Direction>(static_cast<unsigned>(direction) ^ 4U);
}

// The size of a board. Its squares go by `names` in reading order, or else by numbers from 1.
struct Grid {
  enum class RowOne : uint8_t { kTop, kBottom };

  // Squares such as "e4", for at most 26 columns. The board is drawn with its letters and numbers.
  static Grid Lettered(int columns, int rows, RowOne row_one);

  int columns = 0;
  int rows = 0;
  std::vector<std::string> names;
};

namespace internal {

// For each square, null included, the square in each direction.
using Neighbours = std::vector<std::array<int32_t, 8>>;
std::shared_ptr<const Neighbours> NeighboursOn(const Grid& grid);

// How a step in one direction moves the bits of a subset.
struct BitShift {
  uint64_t movable = 0;  // The squares that have a neighbour that way.
  int rotation = 0;
};
std::array<BitShift, 8> ShiftsOf(const Neighbours& neighbours);

}  // namespace internal

// The lines of a board, for games that are won by filling one.
template <EntityType T, int kLength>
class Lines {
 public:
  // A line without one of its squares.
  using Rest = std::array<T, kLength - 1>;

  explicit Lines(std::vector<std::vector<Rest>> through) : through_(std::move(through)) {}

  // True if on some line through `square` all the other squares pass `test`.
  template <class Test>
  bool AnyThrough(T square, const Test& test) const {
    // Going on past the answer costs less than branches that the processor cannot predict.
    unsigned any = 0;
    for (const Rest& rest : through_[square.row]) {
      unsigned all = 1;
#pragma GCC unroll 4
      for (const T other : rest) all &= static_cast<unsigned>(test(other));
      any |= all;
    }
    return any != 0;
  }

 private:
  std::vector<std::vector<Rest>> through_;  // By row.
};

// Beings that are the squares of a grid.
template <EntityType T>
class Board : public Kind<T> {
 public:
  Board(Kind<T> kind, const Grid& grid)
      : Kind<T>(kind),
        area_{0, 0, grid.columns, grid.rows},
        owner_(internal::NeighboursOn(grid)),
        neighbours_(owner_->data()),
        shifts_(internal::ShiftsOf(*owner_)) {}

  // Null off the board.
  T At(int x, int y) const { return area_.Contains({x, y}) ? T{{y * area_.right + x + 1}} : T{}; }
  Place PlaceOf(T square) const {
    return {square.index() % area_.right, square.index() / area_.right};
  }

  // Null off the board, and from null.
  T Next(T square, Direction direction) const {
    return T{{neighbours_[square.row][static_cast<int>(direction)]}};
  }

  // The same for many squares at once, on a board that has Subsets.
  Subset<T> Next(Subset<T> squares, Direction direction) const {
    const internal::BitShift& shift = shifts_[static_cast<int>(direction)];
    return {std::rotl(squares.bits & shift.movable, shift.rotation)};
  }

  // Every straight or diagonal line of that many squares. Call it while declaring the game.
  template <int kLength>
  Lines<T, kLength> LinesOf() const {
    std::vector<std::vector<typename Lines<T, kLength>::Rest>> through(this->count + 1);
    for (const T first : *this) {
      for (const Direction direction :
           {Direction::kUp, Direction::kUpRight, Direction::kRight, Direction::kDownRight}) {
        std::array<T, kLength> line{first};
        for (int i = 1; i < kLength; ++i) line[i] = Next(line[i - 1], direction);
        if (!line.back()) continue;
        for (int i = 0; i < kLength; ++i) {
          std::swap(line[0], line[i]);
          std::copy(line.begin() + 1, line.end(), through[line[0].row].emplace_back().begin());
        }
      }
    }
    return Lines<T, kLength>(std::move(through));
  }

 private:
  Area area_;
  std::shared_ptr<const internal::Neighbours> owner_;
  const std::array<int32_t, 8>* neighbours_;
  std::array<internal::BitShift, 8> shifts_;
};

}  // namespace odeon
