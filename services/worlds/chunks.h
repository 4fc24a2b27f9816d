#pragma once

#include <memory>
#include <optional>
#include <utility>

#include "odeon/services/worlds/chunk_plan.h"

namespace odeon::hosting {

// Cuts a level into the pieces of StreamWorld, one at a time.
class ChunkCursor {
 public:
  ChunkCursor(std::shared_ptr<const World> level, v1::Level measures, ChunkPlan plan)
      : level_(std::move(level)), measures_(std::move(measures)), plan_(std::move(plan)) {}

  // The memory that it takes besides the level's.
  int64_t bytes() const { return plan_.bytes(); }
  bool done() const { return chunk_ == plan_.chunks; }
  // A piece ends with the item that takes it past 256 KiB.
  v1::WorldPiece Next();

 private:
  static constexpr int kHead = -1;

  // Each adds the next item, and gives its size, or nothing if there is none left.
  std::optional<size_t> AddToHead(v1::WorldPiece& piece);
  std::optional<size_t> AddToChunk(v1::WorldPiece& piece);
  Area area() const;

  std::shared_ptr<const World> level_;
  v1::Level measures_;
  ChunkPlan plan_;
  int chunk_ = kHead;
  bool begun_ = false;
  // How many of each have been sent. Layers are counted within the head or the chunk.
  size_t properties_ = 0;
  size_t tilesets_ = 0;
  size_t layers_ = 0;
  size_t objects_ = 0;
  size_t nodes_ = 0;
  size_t edges_ = 0;
};

}  // namespace odeon::hosting
