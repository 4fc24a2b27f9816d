#include "odeon/engine/board.h"

namespace odeon::internal {

std::shared_ptr<const Neighbours> NeighboursOn(const Grid& grid) {
  static constexpr std::array<Place, 8> kSteps = {
      {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};
  const Area area{0, 0, grid.columns, grid.rows};
  auto table = std::make_shared<Neighbours>(1);
  for (int y = 0; y < grid.rows; ++y) {
    for (int x = 0; x < grid.columns; ++x) {
      std::array<int32_t, 8>& next = table->emplace_back();
      for (size_t direction = 0; direction < kSteps.size(); ++direction) {
        const Place to{x + kSteps[direction].x, y + kSteps[direction].y};
        next[direction] = area.Contains(to) ? to.y * grid.columns + to.x + 1 : 0;
      }
    }
  }
  return table;
}

}  // namespace odeon::internal
