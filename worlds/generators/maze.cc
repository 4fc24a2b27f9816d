#include "odeon/worlds/generators/maze.h"

#include <array>

#include "odeon/worlds/checkpoint.h"
#include "odeon/worlds/generators/sizes.h"

namespace odeon {
namespace {

constexpr std::array<Place, 4> kWays = {{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

Tile& TileAt(WorldParts& maze, Place at) { return maze.tiles[at.y * maze.width + at.x]; }

// Walks depth first, and backs up wherever every room nearby has been entered.
void Carve(WorldParts& maze, const Area& inside, Random& random, Checkpoint& checkpoint) {
  std::vector<uint8_t> trail;
  Place at{1, 1};
  TileAt(maze, at) = kFloor;
  while (true) {
    checkpoint.Pass();
    std::array<uint8_t, 4> ways{};
    int count = 0;
    for (uint8_t way = 0; way < 4; ++way) {
      const Place room = at + kWays[way] + kWays[way];
      if (inside.Contains(room) && TileAt(maze, room) == kWall) ways[count++] = way;
    }
    if (count > 0) {
      trail.push_back(ways[random.Below(count)]);
      for (int half = 0; half < 2; ++half) {
        at = at + kWays[trail.back()];
        TileAt(maze, at) = kFloor;
      }
    } else if (trail.empty()) {
      return;
    } else {
      at = at - kWays[trail.back()] - kWays[trail.back()];
      trail.pop_back();
    }
  }
}

}  // namespace

WorldParts Maze(const MazeOptions& options, Random& random, const Cancelled& cancelled) {
  CheckGridSize(options.width, options.height, MazeOptions::kLeastSide);
  Checkpoint checkpoint(cancelled);
  WorldParts maze{.width = options.width, .height = options.height};
  maze.tiles.assign(static_cast<size_t>(maze.width) * maze.height, kWall);
  const Place last{(maze.width - 1) / 2 * 2 - 1, (maze.height - 1) / 2 * 2 - 1};
  Carve(maze, {1, 1, last.x + 1, last.y + 1}, random, checkpoint);
  for (int y = 1; y <= last.y && options.loops > 0; ++y) {
    checkpoint.Pass(maze.width);
    for (int x = 1 + y % 2; x <= last.x; x += 2) {
      if (Happens(random, options.loops)) TileAt(maze, {x, y}) = kFloor;
    }
  }
  maze.objects = {{.type = "start", .at = {1, 1}}, {.type = "goal", .at = last}};
  return maze;
}

}  // namespace odeon
