#include "odeon/engine/board.h"

namespace odeon {

Grid Grid::Lettered(int columns, int rows, RowOne row_one) {
  if (columns > 26) throw RuleError("there are letters for at most 26 columns");
  Grid grid{columns, rows};
  for (int y = 0; y < rows; ++y) {
    const std::string number = std::to_string(row_one == RowOne::kTop ? y + 1 : rows - y);
    for (int x = 0; x < columns; ++x) grid.names.push_back(static_cast<char>('a' + x) + number);
  }
  return grid;
}

namespace internal {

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

std::array<BitShift, 8> ShiftsOf(const Neighbours& neighbours) {
  std::array<BitShift, 8> shifts;
  for (int row = 1; row < std::ssize(neighbours) && row <= 64; ++row) {
    for (size_t direction = 0; direction < shifts.size(); ++direction) {
      const int32_t next = neighbours[row][direction];
      if (next == 0) continue;
      shifts[direction].movable |= uint64_t{1} << (row - 1);
      shifts[direction].rotation = (next - row) & 63;
    }
  }
  return shifts;
}

}  // namespace internal
}  // namespace odeon
