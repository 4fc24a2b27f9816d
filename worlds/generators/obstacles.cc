#include "odeon/worlds/generators/obstacles.h"

#include <algorithm>
#include <array>
#include <utility>

#include "odeon/worlds/checkpoint.h"
#include "odeon/worlds/generators/sizes.h"

namespace odeon {
namespace {

// A grid inside a frame of walls, so that every cell has eight neighbours.
class Field {
 public:
  Field(int width, int height, Random& random, const Cancelled& cancelled)
      : width_(width),
        height_(height),
        stride_(width + 2),
        tiles_(static_cast<size_t>(stride_) * (height + 2), kWall),
        random_(random),
        checkpoint_(cancelled),
        gate_(CellAt(static_cast<int>(random.Below(width)), 0)) {
    for (int y = 0; y < height; ++y) {
      checkpoint_.Pass(width);
      std::fill_n(&tiles_[CellAt(0, y)], width, kFloor);
    }
  }

  // Builds walls at random where it is plain that they cut nothing off, which can fill about a
  // third of the cells. Returns how many are still to build.
  int64_t Scatter(int64_t walls) {
    for (int64_t tries = int64_t{width_} * height_; walls > 0 && tries > 0; --tries) {
      checkpoint_.Pass();
      const int x = static_cast<int>(random_.Below(width_));
      const int cell = CellAt(x, static_cast<int>(random_.Below(height_)));
      if (cell == gate_ || tiles_[cell] != kFloor || !CanBeWalkedRound(cell)) continue;
      tiles_[cell] = kWall;
      --walls;
    }
    return walls;
  }

  // Builds walls on random leaves of a tree that spans the floor, which can fill all but its root.
  void Prune(int64_t walls) {
    const std::array<int, 4> steps = {1, stride_, -1, -stride_};
    std::vector<Branch> tree(tiles_.size());
    std::vector<int> leaves;
    std::vector<int> level = {gate_};
    while (!level.empty()) {
      for (const int cell : std::exchange(level, {})) {
        checkpoint_.Pass();
        for (uint8_t way = 0; way < 4; ++way) {
          const int next = cell + steps[way];
          if (tiles_[next] != kFloor || next == gate_ || tree[next].reached) continue;
          tree[next] = {.reached = true, .way = way};
          ++tree[cell].children;
          level.push_back(next);
        }
        if (tree[cell].children == 0) leaves.push_back(cell);
      }
    }
    for (; walls > 0; --walls) {
      checkpoint_.Pass();
      std::swap(leaves[random_.Below(leaves.size())], leaves.back());
      const int leaf = leaves.back();
      leaves.pop_back();
      tiles_[leaf] = kWall;
      const int parent = leaf - steps[tree[leaf].way];
      if (--tree[parent].children == 0) leaves.push_back(parent);
    }
  }

  std::vector<Tile> WithoutFrame() const {
    std::vector<Tile> tiles(static_cast<size_t>(width_) * height_);
    for (int y = 0; y < height_; ++y)
      std::copy_n(&tiles_[CellAt(0, y)], width_, &tiles[y * width_]);
    return tiles;
  }

 private:
  struct Branch {
    bool reached : 1;
    uint8_t way : 2;  // From its parent.
    uint8_t children : 3;
  };

  int CellAt(int x, int y) const { return (y + 1) * stride_ + x + 1; }

  // Whether the floor on its four sides is joined within the ring of eight cells about it.
  bool CanBeWalkedRound(int cell) const {
    const std::array<int, 5> sides = {1, stride_, -1, -stride_, 1};
    const auto is_floor = [&](int step) { return tiles_[cell + step] == kFloor; };
    int stretches = 0;
    for (int i = 0; i < 4; ++i) {
      const bool goes_on = is_floor(sides[i] + sides[i + 1]) && is_floor(sides[i + 1]);
      if (is_floor(sides[i]) && !goes_on) ++stretches;
    }
    return stretches <= 1;
  }

  const int width_;
  const int height_;
  const int stride_;
  std::vector<Tile> tiles_;
  Random& random_;
  Checkpoint checkpoint_;
  const int gate_;  // The cell on the border that stays floor.
};

}  // namespace

WorldParts Obstacles(const ObstacleOptions& options, Random& random, const Cancelled& cancelled) {
  CheckGridSize(options.width, options.height);
  const int64_t cells = int64_t{options.width} * options.height;
  Field field(options.width, options.height, random, cancelled);
  const int64_t left = field.Scatter(std::min(ShareOf(cells, options.share), cells - 1));
  if (left > 0) field.Prune(left);
  return {.width = options.width, .height = options.height, .tiles = field.WithoutFrame()};
}

}  // namespace odeon
