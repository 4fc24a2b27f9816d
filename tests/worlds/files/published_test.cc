#include <absl/strings/str_join.h>

#include <algorithm>
#include <set>

#include "worlds/files/in_memory.h"
#include "worlds/outside_worlds.h"

namespace odeon {
namespace {

using PublishedFiles = OutsideDataTest;

void ExpectRow(const Row& row, const std::map<std::string, int64_t>& found) {
  for (const auto& [column, value] : found) {
    EXPECT_EQ(std::to_string(value), row.at(column))
        << column << " of " << testing::PrintToString(row);
  }
}

int64_t NumberOf(const WorldParts& map, std::string_view property, int otherwise = 0) {
  const std::string_view value = PropertyOf(map.properties, property);
  return value.empty() ? otherwise : std::stoi(std::string(value));
}

// By the table's columns, in the map's own coordinates.
std::map<std::string, int64_t> Measure(const WorldParts& map, const Layer& layer) {
  std::map<std::string, int64_t> found = {{"nonempty", 0}, {"flipped", 0}, {"gid_sum", 0}};
  for (size_t at = 0; at < layer.cells.size(); ++at) {
    if (layer.cells[at] == 0) continue;
    const int64_t x = at % map.width + NumberOf(map, "tiled.origin_x");
    const int64_t y = at / map.width + NumberOf(map, "tiled.origin_y");
    if (++found["nonempty"] == 1) found.insert({{"min_x", x}, {"max_x", x}, {"min_y", y}});
    found["flipped"] += static_cast<int>(layer.cells[at] >> 28U != 0);
    found["gid_sum"] += layer.cells[at] & 0x0fffffffU;
    found["min_x"] = std::min(found["min_x"], x);
    found["max_x"] = std::max(found["max_x"], x);
    found["max_y"] = y;
  }
  return found;
}

std::string OwnTypes(const WorldParts& map) {
  std::map<std::string, int> types;
  for (const WorldObject& object : map.objects) {
    if (!object.type.empty() && PropertyOf(object.properties, "tiled.type_from").empty()) {
      ++types[object.type];
    }
  }
  return types.empty() ? "-" : absl::StrJoin(types, ",", absl::PairFormatter("="));
}

TEST_F(PublishedFiles, TiledMapsHaveTheirSizesTilesetsAndObjects) {
  const Rows rows = ReadRows("tiled/expected.tsv");
  ASSERT_FALSE(rows.empty());
  for (const Row& row : rows) {
    const WorldParts map = OutsideLevels("tiled/" + row.at("map")).at(0)->parts();
    int64_t with_properties = 0;
    for (const Tileset& tileset : map.tilesets) with_properties += std::ssize(tileset.tiles);
    std::vector<int64_t> nonempty;
    int64_t flipped = 0;
    for (const Layer& layer : map.layers) {
      const auto found = Measure(map, layer);
      nonempty.push_back(found.at("nonempty"));
      flipped += found.at("flipped");
    }
    const bool infinite = !PropertyOf(map.properties, "tiled.origin_x").empty();
    ExpectRow(row, {{"infinite", infinite},
                    {"width", NumberOf(map, "tiled.width", map.width)},
                    {"height", NumberOf(map, "tiled.height", map.height)},
                    {"tile_layers", map.layers.size()},
                    {"objects", map.objects.size()},
                    {"flipped_cells", flipped},
                    {"tilesets", map.tilesets.size()},
                    {"tiles_with_properties", with_properties}});
    EXPECT_EQ(NameOf(map.shape), row.at("orientation"));
    EXPECT_EQ(nonempty.empty() ? "-" : absl::StrJoin(nonempty, ","), row.at("nonempty_per_layer"));
    EXPECT_EQ(OwnTypes(map), row.at("object_types")) << row.at("map");
    if (!infinite) continue;
    const int64_t left = NumberOf(map, "tiled.origin_x");
    const int64_t top = NumberOf(map, "tiled.origin_y");
    ExpectRow(row, {{"min_x", left},
                    {"min_y", top},
                    {"max_x", left + map.width - 1},
                    {"max_y", top + map.height - 1}});
  }
}

TEST_F(PublishedFiles, TiledLayersHaveTheirCells) {
  const Rows rows = ReadRows("tiled/expected_layers.tsv");
  ASSERT_FALSE(rows.empty());
  for (const Row& row : rows) {
    const WorldParts map = OutsideLevels("tiled/" + row.at("map")).at(0)->parts();
    const Layer& layer = map.layers.at(std::stoi(row.at("layer_index")));
    const std::string& path = row.at("layer_path");
    EXPECT_EQ(PropertyOf(layer.properties, "tiled.path"), path);
    EXPECT_EQ(layer.name, path.substr(path.rfind('/') + 1));
    ExpectRow(row, Measure(map, layer));
    if (row.at("nonempty") == "0") continue;
    const int64_t x = std::stoi(row.at("probe_x")) - NumberOf(map, "tiled.origin_x");
    const int64_t y = std::stoi(row.at("probe_y")) - NumberOf(map, "tiled.origin_y");
    const uint32_t cell = layer.cells.at(y * map.width + x);
    ExpectRow(row, {{"probe_gid", cell & 0x0fffffffU}, {"probe_flags", cell >> 28U}});
  }
}

TEST_F(PublishedFiles, MovingAiMapsHaveTheirSizesAndTheirScenariosAreNoMaps) {
  const Rows rows = ReadRows("movingai/expected.tsv");
  ASSERT_FALSE(rows.empty());
  for (const Row& row : rows) {
    const auto map = OutsideLevels("movingai/" + row.at("map")).at(0);
    ExpectRow(
        row,
        {{"width", map->width()}, {"height", map->height()}, {"passable_cells", map->passable()}});
    EXPECT_THAT([&] { OutsideLevels("movingai/" + row.at("scen")); },
                testing::ThrowsMessage<WorldError>(testing::HasSubstr("scenario")));
  }
}

std::set<std::pair<int, int>> PlacesOf(const WorldParts& level, std::string_view type) {
  std::set<std::pair<int, int>> places;
  for (const WorldObject& object : level.objects) {
    if (object.type == type) places.emplace(object.at.x, object.at.y);
  }
  return places;
}

TEST_F(PublishedFiles, SokobanCollectionsHaveTheirLevels) {
  std::map<std::string, Levels> files;
  for (const Row& row : ReadRows("sokoban/expected.tsv")) {
    const Levels& levels = files[row.at("file")] = OutsideLevels("sokoban/" + row.at("file"));
    int64_t boxes = 0;
    for (const auto& level : levels) boxes += std::ssize(PlacesOf(level->parts(), "box"));
    ExpectRow(row, {{"levels", levels.size()}, {"total_boxes", boxes}});
  }
  ASSERT_FALSE(files.empty());
  for (const Row& row : ReadRows("sokoban/expected_levels.tsv")) {
    const WorldParts& level = files.at(row.at("file")).at(std::stoi(row.at("level")) - 1)->parts();
    const auto boxes = PlacesOf(level, "box");
    int64_t on_goals = 0;
    for (const auto& goal : PlacesOf(level, "goal")) on_goals += boxes.count(goal);
    const auto [x, y] = *PlacesOf(level, "player").begin();
    ExpectRow(row, {{"width", level.width},
                    {"height", level.height},
                    {"walls", std::ranges::count(level.tiles, kWall)},
                    {"boxes", boxes.size()},
                    {"boxes_on_goals", on_goals},
                    {"player_x", x},
                    {"player_y", y}});
  }
}

TEST_F(PublishedFiles, GraphsHaveTheirNodesAndEdges) {
  const Rows rows = ReadRows("graphs/expected.tsv");
  ASSERT_FALSE(rows.empty());
  for (const Row& row : rows) {
    const WorldParts graph = OutsideLevels("graphs/" + row.at("file")).at(0)->parts();
    std::set<std::pair<int, int>> pairs;
    int64_t loops = 0;
    std::vector<size_t> component;
    while (component.size() < graph.nodes.size()) component.push_back(component.size());
    for (const Edge& edge : graph.edges) {
      EXPECT_EQ(edge.directed, row.at("edge_default") == "directed");
      pairs.insert(std::minmax(edge.from, edge.to));
      loops += static_cast<int>(edge.from == edge.to);
      std::ranges::replace(component, size_t{component[edge.from]}, size_t{component[edge.to]});
    }
    EXPECT_EQ(graph.nodes[0].id, row.at("first_node"));
    ExpectRow(row, {{"nodes", graph.nodes.size()},
                    {"edges", graph.edges.size()},
                    {"distinct_undirected_pairs", pairs.size()},
                    {"self_loops", loops},
                    {"components", std::set(component.begin(), component.end()).size()},
                    {"reachable_from_first", std::ranges::count(component, component[0])}});
  }
}

}  // namespace
}  // namespace odeon
