#include "odeon/games/arcade/geometry/zones.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <vector>

#include "games/arcade/geometry/random_shapes.h"
#include "odeon/games/arcade/geometry/fixed.h"
#include "odeon/games/arcade/geometry/shape.h"

namespace odeon::arcade {
namespace {

using Indices = std::vector<int32_t>;

constexpr Fixed kLeastFixed = std::numeric_limits<Fixed>::min();
constexpr Fixed kMostFixed = std::numeric_limits<Fixed>::max();
constexpr auto kCellSizes = std::to_array<Fixed>(
    {0, -kOne, 1, 7, kOne / 2, kOne, 3 * kOne + 1, 8 * kOne, 50 * kOne, kMostLength, kMostFixed});

Indices Scan(const std::vector<Bounds>& boxes, const Bounds& area) {
  Indices found;
  for (int32_t i = 0; i < std::ssize(boxes); ++i) {
    const auto& [least, most] = boxes[i];
    if (std::max(least.x, area.least.x) <= std::min(most.x, area.most.x) &&
        std::max(least.y, area.least.y) <= std::min(most.y, area.most.y)) {
      found.push_back(i);
    }
  }
  return found;
}

// Their edges are multiples of `step`, so that many touch each other and the edges of cells.
std::vector<Bounds> Scattered(Dice& dice, int count, int reach, int size, Fixed step) {
  std::vector<Bounds> boxes;
  for (int i = 0; i < count; ++i) {
    const Vec least = {step * dice.Between(-reach, reach), step * dice.Between(-reach, reach)};
    const Vec extent = {step * dice.Between(0, size), step * dice.Between(0, size)};
    boxes.push_back({least, least + extent});
  }
  return boxes;
}

// Searches for each box and each area at every cell size, all through one index.
void CheckAgainstScan(const std::vector<Bounds>& boxes, std::vector<Bounds> areas = {}) {
  areas.insert(areas.end(), boxes.begin(), boxes.end());
  std::vector<Indices> expected;
  expected.reserve(areas.size());
  for (const Bounds& area : areas) expected.push_back(Scan(boxes, area));
  Zones zones;
  Indices found;
  for (const Fixed cell_size : kCellSizes) {
    SCOPED_TRACE(cell_size);
    ASSERT_LE(zones.Build(boxes, cell_size), 260 * std::ssize(boxes) + 3);
    for (int i = 0; i < std::ssize(areas); ++i) {
      ASSERT_LE(zones.Find(areas[i], found), 2 * std::ssize(boxes) + 1);
      ASSERT_EQ(found, expected[i]) << areas[i].least << " to " << areas[i].most;
    }
  }
}

// Of building, and then searching for every box, at one density.
int64_t WorkOfAllPairs(int count, int reach, Fixed cell_size) {
  Dice dice(1);
  const std::vector<Bounds> boxes = Scattered(dice, count, reach, 4, kOne);
  Zones zones;
  Indices found;
  int64_t work = zones.Build(boxes, cell_size);
  for (const Bounds& box : boxes) work += zones.Find(box, found);
  return work;
}

TEST(Zones, FindsWhatAScanFindsAtEveryCellSize) {
  Dice dice(2);
  for (const int count : {0, 1, 16, 17, 100, 500}) {
    for (const Fixed step : {Fixed{1}, kOne, kOne + 1}) {
      CheckAgainstScan(Scattered(dice, count, 40, 6, step), Scattered(dice, 50, 60, 40, step));
    }
  }
}

TEST(Zones, TakesBoxesOfAnySizeAndPlace) {
  Dice dice(3);
  std::vector<Bounds> boxes = Scattered(dice, 200, 40, 4, kOne);
  for (int i = 0; i < 100; ++i) {
    const auto [left, right] = std::minmax({dice.OfBits(62), dice.OfBits(62)});
    const auto [top, bottom] = std::minmax({dice.OfBits(20), dice.OfBits(20)});
    boxes.push_back({{left, top}, {right, bottom}});
  }
  boxes.push_back({{kLeastFixed, kLeastFixed}, {kMostFixed, kMostFixed}});
  boxes.push_back({{kLeastFixed, kLeastFixed}, {kLeastFixed + 2, kLeastFixed + 2}});
  boxes.push_back({{kMostFixed - 2, kMostFixed - 2}, {kMostFixed, kMostFixed}});
  CheckAgainstScan(boxes);
}

TEST(Zones, APileInOnePlaceCostsNoMoreThanTwoScans) {
  CheckAgainstScan(std::vector(200, Box(-1, -1, 2, 2).bounds()));
}

TEST(Zones, ReportsAFastMoverOnceFromAnyCellOnItsWay) {
  Dice dice(4);
  std::vector<Bounds> boxes = Scattered(dice, 200, 40, 1, kOne);
  boxes.push_back(Circle(100, 0, 1).bounds().Swept(At(80, 0)));
  Zones zones;
  zones.Build(boxes, 8 * kOne);
  Indices found;
  for (int x = 100; x <= 180; ++x) {
    zones.Find(Box(x, -5, x + 20, 5).bounds(), found);
    ASSERT_EQ(found, Indices{200}) << x;
  }
}

TEST(Zones, ReportsABoxOnceThoughItsCellsShareABucket) {
  // Oversized boxes take no buckets, so there are few for the last box's cells.
  std::vector boxes(20, Box(100, 100, 200, 200).bounds());
  boxes.resize(25, Point(-9, -9).bounds());
  Zones zones;
  Indices found;
  for (int columns = 1; columns <= 64; ++columns) {
    const int rows = 64 / columns;
    for (int cell = 0; cell < columns * rows; ++cell) {
      boxes.back() = Box(0, 0, cell % columns, cell / columns).bounds();
      zones.Build(boxes, kOne);
      for (const Vec corner : {boxes.back().least, boxes.back().most}) {
        zones.Find({corner, corner}, found);
        ASSERT_EQ(found, Indices{24}) << boxes.back().most;
      }
    }
  }
}

TEST(Zones, BuildingAgainForgetsTheOldBoxes) {
  Dice dice(5);
  Zones zones;
  Indices found;
  for (const int count : {300, 40, 5, 200, 0}) {
    const std::vector<Bounds> boxes = Scattered(dice, count, 40, 10, kOne);
    zones.Build(boxes, kOne);
    for (const Bounds& area : Scattered(dice, 100, 40, 3, kOne)) {
      zones.Find(area, found);
      ASSERT_EQ(found, Scan(boxes, area));
    }
  }
}

TEST(Zones, WorkFollowsTheNumberOfBoxesAtEqualDensity) {
  for (const Fixed cell_size : {2 * kOne, 4 * kOne, 16 * kOne}) {
    const int64_t few = WorkOfAllPairs(1000, 100, cell_size);
    EXPECT_LT(few, WorkOfAllPairs(1000, 100, 0) / 10) << cell_size;
    EXPECT_LT(WorkOfAllPairs(10'000, 316, cell_size), 12 * few) << cell_size;
  }
}

}  // namespace
}  // namespace odeon::arcade
