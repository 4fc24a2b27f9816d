#include "odeon/games/arcade/geometry/zones.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "odeon/games/arcade/geometry/fixed.h"
#include "odeon/games/arcade/geometry/shape.h"

namespace odeon::arcade {
namespace {

// Up to here a scan is as quick as finding the cells.
constexpr int64_t kFewBoxes = 16;
constexpr int64_t kMostCellsOfBox = 64;

int64_t CellOf(Fixed place, Fixed cell_size) {
  return place / cell_size - (place % cell_size < 0 ? 1 : 0);
}

// How many cells there are from `first` to `last`, or 0 if more than `most`.
int32_t Count(int64_t first, int64_t last, int64_t most) {
  const uint64_t steps = static_cast<uint64_t>(last) - static_cast<uint64_t>(first);
  return first <= last && steps < static_cast<uint64_t>(most) ? static_cast<int32_t>(steps + 1) : 0;
}

int64_t SortingWork(size_t count) { return static_cast<int64_t>(count * std::bit_width(count)); }

}  // namespace

Zones::Block Zones::BlockOf(const Bounds& box, int64_t most_cells) const {
  Block block = {.x = CellOf(box.least.x, cell_size_), .y = CellOf(box.least.y, cell_size_)};
  block.columns = Count(block.x, CellOf(box.most.x, cell_size_), most_cells);
  block.rows = Count(block.y, CellOf(box.most.y, cell_size_), most_cells);
  return block.size() == 0 || block.size() > most_cells ? Block{} : block;
}

size_t Zones::BucketOf(int64_t x, int64_t y) const {
  // 2^64 over the plastic number and over its square, which spread neighbouring cells evenly.
  const uint64_t hash = static_cast<uint64_t>(x) * 0xC13F'A9A9'02A6'328F +
                        static_cast<uint64_t>(y) * 0x91E1'0DA5'C79E'7B1D;
  return hash >> (64 - bucket_bits_);
}

template <typename Visit>
void Zones::ForEachBucket(const Block& block, Visit visit) const {
  for (int32_t row = 0; row < block.rows; ++row) {
    for (int32_t column = 0; column < block.columns; ++column) {
      const int64_t x = block.x + column;
      const int64_t y = block.y + row;
      visit(BucketOf(x, y), x, y);
    }
  }
}

int64_t Zones::Build(std::span<const Bounds> boxes, Fixed cell_size) {
  assert(boxes.size() <= size_t{1} << 24);
  const auto count = static_cast<int32_t>(boxes.size());
  boxes_ = boxes;
  cell_size_ = count > kFewBoxes ? std::max<Fixed>(cell_size, 0) : 0;
  if (cell_size_ == 0) return 1;

  blocks_.resize(count);
  oversized_.clear();
  int64_t cells = 0;
  for (int32_t box = 0; box < count; ++box) {
    blocks_[box] = BlockOf(boxes[box], kMostCellsOfBox);
    if (blocks_[box].size() == 0) oversized_.push_back(box);
    cells += blocks_[box].size();
  }

  // A counting sort. Each start is first its bucket's end, and falls as the bucket fills backwards.
  bucket_bits_ = static_cast<int>(std::bit_width(static_cast<uint64_t>(cells | 1)));
  starts_.assign((size_t{1} << bucket_bits_) + 1, 0);
  entries_.resize(cells);
  for (const Block& block : blocks_) {
    ForEachBucket(block, [&](size_t bucket, int64_t, int64_t) { ++starts_[bucket]; });
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (int32_t box = count - 1; box >= 0; --box) {
    ForEachBucket(blocks_[box],
                  [&](size_t bucket, int64_t, int64_t) { entries_[--starts_[bucket]] = box; });
  }
  return 3 * int64_t{count} + 2 * cells + std::ssize(starts_);
}

bool Zones::Gather(const Bounds& area, std::vector<int32_t>& found, int64_t& work) const {
  const int64_t most_work = std::ssize(boxes_);
  const Block block = BlockOf(area, most_work - std::ssize(oversized_));
  if (block.size() == 0) return false;

  int64_t planned = block.size() + std::ssize(oversized_);
  int64_t tested = 0;
  ForEachBucket(block, [&](size_t bucket, int64_t x, int64_t y) {
    const auto entries =
        std::span(entries_).subspan(starts_[bucket], starts_[bucket + 1] - starts_[bucket]);
    planned += std::ssize(entries);
    if (planned > most_work) return;
    tested += std::ssize(entries);
    // A box is listed twice running if two of its cells share the bucket.
    int32_t previous = -1;
    for (const int32_t box : entries) {
      // Of the cells that the box and the area share, only the first reports it.
      if (box != previous && boxes_[box].Meets(area) && x == std::max(block.x, blocks_[box].x) &&
          y == std::max(block.y, blocks_[box].y)) {
        found.push_back(box);
      }
      previous = box;
    }
  });
  work += block.size() + tested;
  if (planned > most_work) return false;

  for (const int32_t box : oversized_) {
    if (boxes_[box].Meets(area)) found.push_back(box);
  }
  work += std::ssize(oversized_);
  return SortingWork(found.size()) <= most_work;
}

int64_t Zones::Find(const Bounds& area, std::vector<int32_t>& found) const {
  int64_t work = 1;
  found.clear();
  if (cell_size_ > 0 && Gather(area, found, work)) {
    std::ranges::sort(found);
    return work + SortingWork(found.size());
  }
  found.clear();
  for (int32_t box = 0; box < std::ssize(boxes_); ++box) {
    if (boxes_[box].Meets(area)) found.push_back(box);
  }
  return work + std::ssize(boxes_);
}

}  // namespace odeon::arcade
