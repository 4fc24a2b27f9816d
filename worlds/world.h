#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "odeon/worlds/place.h"

namespace odeon {

// A world cannot be read, made or used. The message names the cause, for the user.
class WorldError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Long work asks this now and then, and gives up once it is true. An empty one never is.
using Cancelled = std::function<bool()>;

// What a cell of a grid is to those who walk on it. Only the floor can be passed.
using Tile = uint8_t;
inline constexpr Tile kFloor = 0;
inline constexpr Tile kWall = 1;
inline constexpr Tile kWater = 2;
inline constexpr Tile kTree = 3;
inline constexpr Tile kVoid = 4;
// In views only: the cell is known to exist, and no more.
inline constexpr Tile kUnseen = 255;

// Names and values, as UTF-8.
using Properties = std::vector<std::pair<std::string, std::string>>;
// Empty if there is none.
std::string_view PropertyOf(const Properties& properties, std::string_view name);

// A number for each cell, row by row: a height, say, or one of Tiled's tiles with its flip flags.
struct Layer {
  std::string name;
  std::vector<uint32_t> cells;
  Properties properties;
};

// What the tiles from `first_tile` on mean.
struct Tileset {
  std::string name;
  uint32_t first_tile = 0;
  // Of those tiles that have any, by rising number within the tileset.
  std::vector<std::pair<uint32_t, Properties>> tiles;
};

// Something that stands on a grid: a "spawn" point, a "box", a "goal". It may lie off the grid.
struct WorldObject {
  std::string type;
  std::string name;
  Place at;
  Properties properties;
};

struct Node {
  std::string id;
  Properties properties;
};

struct Edge {
  int32_t from = 0;  // Indexes into the nodes.
  int32_t to = 0;
  bool directed = false;
  Properties properties;
};

// All that a world holds. A grid has no nodes, and a network no cells.
struct WorldParts {
  enum class Shape : uint8_t { kOrthogonal, kIsometric, kStaggered, kHexagonal, kNetwork };

  Shape shape = Shape::kOrthogonal;
  std::string title;
  Properties properties;

  int width = 0;
  int height = 0;
  bool wraps = false;       // Each edge joins the opposite one.
  std::vector<Tile> tiles;  // Row by row.
  std::vector<Layer> layers;
  std::vector<Tileset> tilesets;
  std::vector<WorldObject> objects;

  std::vector<Node> nodes;
  std::vector<Edge> edges;
};

// "orthogonal", "isometric", "staggered", "hexagonal" or "network".
std::string_view NameOf(WorldParts::Shape shape);

// One place where a scene can unfold: a grid or a network. It is immutable, and named by its
// digest.
class World {
 public:
  using Shape = WorldParts::Shape;
  using Digest = std::array<uint8_t, 16>;

  // Over all layers; a grid with none counts as one.
  static constexpr int64_t kMaxCells = int64_t{1} << 26;
  static constexpr int64_t kMaxNodes = 1'000'000;

  // Throws WorldError if the parts do not fit each other, or pass those limits.
  explicit World(WorldParts parts);
  // A plain grid.
  World(int width, int height, std::vector<Tile> tiles)
      : World(WorldParts{.width = width, .height = height, .tiles = std::move(tiles)}) {}

  const WorldParts& parts() const { return parts_; }
  const Digest& digest() const { return digest_; }
  // About how much memory it takes.
  int64_t bytes() const { return bytes_; }

  bool is_network() const { return parts_.shape == Shape::kNetwork; }
  int width() const { return parts_.width; }
  int height() const { return parts_.height; }
  Area area() const { return {0, 0, parts_.width, parts_.height}; }
  // The number of cells that are floor.
  int64_t passable() const { return passable_; }

  // kVoid outside the grid.
  Tile At(Place at) const {
    return area().Contains(at) ? parts_.tiles[at.y * parts_.width + at.x] : kVoid;
  }

 private:
  WorldParts parts_;
  Digest digest_{};
  int64_t bytes_ = 0;
  int64_t passable_ = 0;
};

// 32 hexadecimal digits.
std::string DigestText(const World::Digest& digest);

}  // namespace odeon
