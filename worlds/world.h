#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace odeon {

// A cell of a grid: column and row, counted from 0 at the top left.
struct Place {
  int x = 0;
  int y = 0;

  friend bool operator==(Place, Place) = default;
};

// The cells from (left, top) up to, and not including, (right, bottom).
struct Area {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  // The square of cells at most `radius` away from `centre` along each axis.
  static Area Around(Place centre, int radius);

  bool Contains(Place at) const {
    return at.x >= left && at.x < right && at.y >= top && at.y < bottom;
  }
  // The part of this area that lies inside `other`.
  Area Within(const Area& other) const;

  friend bool operator==(const Area&, const Area&) = default;
};

// An immutable grid of tiles, named by its digest. What a tile means is up to the game.
class World {
 public:
  using Tile = uint16_t;
  using Digest = std::array<uint8_t, 16>;

  static constexpr int64_t kMaxCells = int64_t{1} << 26;

  // `tiles` runs row by row. Throws std::invalid_argument unless it fills the grid exactly.
  World(int width, int height, std::vector<Tile> tiles);

  int width() const { return width_; }
  int height() const { return height_; }
  Area area() const { return {0, 0, width_, height_}; }
  const Digest& digest() const { return digest_; }

  // Tile 0 outside the grid.
  Tile At(Place at) const { return area().Contains(at) ? tiles_[at.y * width_ + at.x] : Tile{0}; }

 private:
  int width_;
  int height_;
  std::vector<Tile> tiles_;
  Digest digest_{};
};

}  // namespace odeon
