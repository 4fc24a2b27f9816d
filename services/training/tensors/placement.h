#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "odeon/engine/view.h"
#include "odeon/v1/training.pb.h"

namespace odeon::tensors {

// Those of a view's cells that hold the attribute, for a kind with `rows` rows.
std::span<const Cell> CellsOf(std::span<const Cell> cells, const AttributeSchema& attribute,
                              int rows);

// Finds where the things in a view lie on a layout's map. Immutable.
class Placement {
 public:
  static constexpr int32_t kNowhere = -1;

  // The part of the world that one view's map shows.
  struct Frame {
    int64_t left = 0;
    int64_t top = 0;
    int64_t wrap_width = 0;  // 0 unless it is a window on a world that wraps.
    int64_t wrap_height = 0;
  };

  Placement(const Schema& schema, const v1::Map& map);

  // Nothing for a window whose seat has no body in view.
  std::optional<Frame> FrameOf(int seat, std::span<const Cell> cells) const;
  // The map's cell, in reading order, that shows a cell of the world, or kNowhere.
  int32_t SpotOf(const Frame& frame, int64_t x, int64_t y) const;
  // Replaces `spots` with one for each row of a kind that has coordinates, from row 0.
  void FindSpots(const Frame& frame, int kind, std::span<const Cell> cells,
                 std::vector<int32_t>& spots) const;

 private:
  struct Located {
    AttributeSchema x;
    AttributeSchema y;
    int rows = 0;
  };

  int64_t CellAt(const AttributeSchema& coordinate, int32_t value) const;

  int64_t width_;
  int64_t height_;
  int64_t cell_;
  std::vector<Located> kinds_;
  std::optional<AttributeSchema> body_;
  std::optional<uint32_t> wraps_address_;
};

// Nothing where it is hidden.
std::optional<int32_t> ValueAt(std::span<const Cell> cells, uint32_t address);

}  // namespace odeon::tensors
