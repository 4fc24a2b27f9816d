#include "odeon/worlds/generators/planet.h"

#include <algorithm>
#include <string>
#include <utility>

#include "odeon/worlds/checkpoint.h"
#include "odeon/worlds/generators/sizes.h"

namespace odeon {
namespace {

constexpr int kMostOctaves = 7;
constexpr int kResourceKinds = 3;
constexpr int64_t kOne = 1 << 16;

// Where a cell lies between two of the points that are spread evenly round one axis.
struct Between {
  int before;
  int after;
  int64_t weight;  // Of `after`, in parts of kOne.

  int64_t Mix(int64_t first, int64_t second) const {
    return (first * (kOne - weight) + second * weight) / kOne;
  }
};

// The last point leads back to the first, which is why there is no seam.
Between Locate(int cell, int cells, int points, int64_t shift) {
  const int64_t position = int64_t{cell} * points * kOne / cells + shift;
  const int64_t part = position % kOne;
  const int before = static_cast<int>(position / kOne % points);
  return {before, (before + 1) % points, part * part * (3 * kOne - 2 * part) / (kOne * kOne)};
}

// Adds smooth noise below `amplitude`, from a lattice of `points` along the longer side.
void AddOctave(const PlanetOptions& options, int64_t points, uint32_t amplitude, Random& random,
               Checkpoint& checkpoint, std::vector<uint32_t>& heights) {
  const int longer = std::max(options.width, options.height);
  const auto along = [&](int cells) {
    return static_cast<int>(std::max<int64_t>((points * cells + longer / 2) / longer, 2));
  };
  const int columns = along(options.width);
  const int rows = along(options.height);
  std::vector<uint16_t> lattice(static_cast<size_t>(columns) * rows);
  for (uint16_t& value : lattice) value = random.Below(amplitude);
  // Lattices that lined up would show as a grid.
  const int64_t shift_x = random.Below(kOne);
  const int64_t shift_y = random.Below(kOne);
  std::vector<Between> across(options.width);
  for (int x = 0; x < options.width; ++x) across[x] = Locate(x, options.width, columns, shift_x);

  std::vector<int64_t> line(columns);
  for (int y = 0; y < options.height; ++y) {
    checkpoint.Pass(options.width);
    const Between down = Locate(y, options.height, rows, shift_y);
    for (int i = 0; i < columns; ++i) {
      line[i] = down.Mix(lattice[down.before * columns + i], lattice[down.after * columns + i]);
    }
    uint32_t* height = &heights[y * options.width];
    for (const Between& at : across) *height++ += at.Mix(line[at.before], line[at.after]);
  }
}

std::vector<uint32_t> Heights(const PlanetOptions& options, Random& random,
                              Checkpoint& checkpoint) {
  std::vector<uint32_t> heights(static_cast<size_t>(options.width) * options.height);
  const int longer = std::max(options.width, options.height);
  int64_t points = std::clamp(options.features, 1, longer);
  uint32_t amplitude = UINT16_MAX;
  for (int octave = 0; octave < kMostOctaves && (octave == 0 || 2 * points <= longer); ++octave) {
    AddOctave(options, points, amplitude, random, checkpoint, heights);
    points *= 2;
    amplitude /= 2;
  }
  const auto [least, most] = std::ranges::minmax(heights);
  for (uint32_t& height : heights) {
    height = (height - least) * PlanetOptions::kMaxHeight / std::max(most - least, 1U);
  }
  return heights;
}

// The least height that has `cells` or more below it.
uint32_t LevelAbove(const std::vector<int64_t>& cells_by_height, int64_t cells) {
  uint32_t level = 0;
  while (cells > 0 && level < cells_by_height.size()) cells -= cells_by_height[level++];
  return level;
}

}  // namespace

WorldParts Planet(const PlanetOptions& options, Random& random, const Cancelled& cancelled) {
  CheckGridSize(options.width, options.height, 1, PlanetOptions::kLayers);
  Checkpoint checkpoint(cancelled);
  std::vector<uint32_t> heights = Heights(options, random, checkpoint);
  const int64_t cells = std::ssize(heights);
  std::vector<int64_t> cells_by_height(PlanetOptions::kMaxHeight + 1);
  for (const uint32_t height : heights) ++cells_by_height[height];
  const uint32_t sea = LevelAbove(cells_by_height, ShareOf(cells, options.water));
  const uint32_t peak =
      std::max(sea, LevelAbove(cells_by_height, cells - ShareOf(cells, options.peaks)));

  WorldParts planet{.width = options.width, .height = options.height, .wraps = true};
  planet.tiles.resize(cells, kFloor);
  std::vector<uint32_t> resources(cells);
  for (int64_t cell = 0; cell < cells; ++cell) {
    checkpoint.Pass();
    const uint32_t height = heights[cell];
    if (height < sea || height >= peak) {
      planet.tiles[cell] = height < sea ? kWater : kWall;
    } else if (Happens(random, options.resources)) {
      resources[cell] = 1 + (height - sea) * kResourceKinds / (peak - sea);
    }
  }
  planet.layers.push_back(
      {"height",
       std::move(heights),
       {{"sea_level", std::to_string(sea)}, {"peak_level", std::to_string(peak)}}});
  planet.layers.push_back(
      {"resources", std::move(resources), {{"1", "grain"}, {"2", "timber"}, {"3", "ore"}}});
  return planet;
}

}  // namespace odeon
