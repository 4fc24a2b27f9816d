#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "odeon/games/arcade/geometry/shape.h"

namespace odeon::arcade {

// Finds the boxes that meet an area. With cells about as large as the boxes it is a grid, with
// larger ones it is zones, and with a cell size of 0 it tests all. The answers are the same.
//
// Time and memory follow the number of boxes, whatever their sizes and places and the cells' size.
// Building again reuses the memory.
class Zones {
 public:
  // It borrows `boxes`, at most 2^24 of them, until it is built again. Returns the work done, in
  // boxes and cells visited.
  int64_t Build(std::span<const Bounds> boxes, Fixed cell_size);
  // Replaces `found` with the index of each box that meets the area: once each, and rising. Returns
  // the work done, sorting included, which is at most 1 more than twice the number of boxes.
  int64_t Find(const Bounds& area, std::vector<int32_t>& found) const;

 private:
  // A block of cells. One with no columns stands for any that is too large to walk.
  struct Block {
    int64_t x = 0;
    int64_t y = 0;
    int32_t columns = 0;
    int32_t rows = 0;

    int64_t size() const { return int64_t{columns} * rows; }
  };

  Block BlockOf(const Bounds& box, int64_t most_cells) const;
  size_t BucketOf(int64_t x, int64_t y) const;
  template <typename Visit>
  void ForEachBucket(const Block& block, Visit visit) const;
  // Adds to `found` in any order, and to `work`. Gives up where a scan would have cost less.
  bool Gather(const Bounds& area, std::vector<int32_t>& found, int64_t& work) const;

  std::span<const Bounds> boxes_;
  // 0 if there are no cells.
  Fixed cell_size_ = 0;
  int bucket_bits_ = 1;
  // Each box's cells.
  std::vector<Block> blocks_;
  // Bucket b lists its boxes, rising, from entries_[starts_[b]] to before entries_[starts_[b + 1]].
  std::vector<uint32_t> starts_;
  std::vector<int32_t> entries_;
  // The boxes that are in no bucket, which every search tests.
  std::vector<int32_t> oversized_;
};

}  // namespace odeon::arcade
