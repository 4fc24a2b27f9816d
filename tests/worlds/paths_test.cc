#include "odeon/worlds/paths.h"

#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "odeon/worlds/neighbours.h"
#include "worlds/outside_worlds.h"

namespace odeon {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

WorldParts Drawn(const std::vector<std::string>& rows) {
  WorldParts parts{.width = static_cast<int>(rows[0].size()),
                   .height = static_cast<int>(rows.size())};
  for (const std::string& row : rows) {
    for (const char cell : row) parts.tiles.push_back(cell == '#' ? kWall : kFloor);
  }
  return parts;
}

// The length of a walk that keeps to the floor and cuts no corner.
double Walked(const World& world, const std::vector<Place>& places) {
  double length = 0;
  for (size_t i = 1; i < places.size(); ++i) {
    const Place from = places[i - 1];
    const Place to = places[i];
    EXPECT_EQ(std::max(std::abs(to.x - from.x), std::abs(to.y - from.y)), 1);
    for (const Place at : {to, {from.x, to.y}, {to.x, from.y}}) EXPECT_EQ(world.At(at), kFloor);
    length += std::hypot(to.x - from.x, to.y - from.y);
  }
  return length;
}

World Islands() {
  return World({.shape = World::Shape::kNetwork,
                .nodes = {{"a"}, {"b"}, {"c"}, {"far"}},
                .edges = {{0, 0}, {1, 0, true}, {1, 2, true}, {1, 2}}});
}

TEST(FindPath, CutsNoCorner) {
  EXPECT_EQ(FindPath(World(Drawn({"..", ".."})), {0, 0}, {1, 1}, true)->length,
            std::numbers::sqrt2);
  EXPECT_THAT(FindPath(World(Drawn({".#", ".."})), {0, 0}, {1, 1}, true)->places,
              ElementsAre(Place{0, 0}, Place{0, 1}, Place{1, 1}));
  EXPECT_FALSE(FindPath(World(Drawn({".#", "#."})), {0, 0}, {1, 1}, true));
}

TEST(FindPath, CrossesTheEdgesOfAWorldThatWraps) {
  WorldParts parts = Drawn({".....", ".....", ".....", "....."});
  parts.wraps = true;
  const World world(parts);
  EXPECT_THAT(FindPath(world, {0, 0}, {4, 3}, true)->places, ElementsAre(Place{0, 0}, Place{4, 3}));
  EXPECT_EQ(FindPath(world, {1, 0}, {4, 3}, false)->length, 3);
}

TEST(FindPath, FromAPlaceToItselfHasNoLength) {
  EXPECT_EQ(FindPath(World(Drawn({"."})), {0, 0}, {0, 0}, true)->length, 0);
  EXPECT_THAT(FindPath(Islands(), "far", "far")->nodes, ElementsAre(3));
}

TEST(FindPath, HopsAgainstAnEdgeAndNotBetweenComponents) {
  EXPECT_THAT(FindPath(Islands(), "a", "c")->nodes, ElementsAre(0, 1, 2));
  EXPECT_FALSE(FindPath(Islands(), "a", "far"));
}

TEST(FindPath, NamesWhatItCannotAnswer) {
  const auto says = [](const char* cause) { return ThrowsMessage<WorldError>(HasSubstr(cause)); };
  const World grid(Drawn({".#"}));
  EXPECT_THAT([&] { FindPath(grid, {0, 0}, {2, 0}, false); }, says("2,0 is off the grid"));
  EXPECT_THAT([&] { FindPath(grid, {1, 0}, {0, 0}, false); }, says("1,0 is a wall"));
  EXPECT_THAT([&] { FindPath(grid, "a", "b"); }, says("a grid has no nodes"));
  EXPECT_THAT([] { FindPath(Islands(), "a", "z"); }, says("no node \"z\""));
  EXPECT_THAT([] { FindPath(Islands(), Place{}, Place{}, false); }, says("no cells"));
  for (const World::Shape shape : {World::Shape::kHexagonal, World::Shape::kStaggered}) {
    WorldParts parts = Drawn({".."});
    parts.shape = shape;
    EXPECT_THAT([&] { FindPath(World(parts), {0, 0}, {1, 0}, false); }, says("and this one is"));
  }
  const Cancelled always = [] { return true; };
  EXPECT_THAT([&] { FindPath(grid, Place{}, Place{}, false, always); }, says("cancelled"));
  EXPECT_THAT([&] { FindPath(Islands(), "a", "c", always); }, says("cancelled"));
}

using KnownPaths = OutsideDataTest;

TEST_F(KnownPaths, OfMovingAiHaveTheirLengths) {
  const Rows rows = ReadRows("movingai/expected_paths.tsv");
  ASSERT_EQ(rows.size(), 160);
  std::map<std::string, Levels> maps;
  for (const Row& row : rows) {
    SCOPED_TRACE(row.at("map") + " " + row.at("problem"));
    Levels& levels = maps[row.at("map")];
    if (levels.empty()) levels = OutsideLevels("movingai/" + row.at("map"));
    const Place from{std::stoi(row.at("start_x")), std::stoi(row.at("start_y"))};
    const Place to{std::stoi(row.at("goal_x")), std::stoi(row.at("goal_y"))};
    for (const bool diagonal : {true, false}) {
      const Path path = FindPath(*levels[0], from, to, diagonal).value();
      EXPECT_NEAR(path.length, std::stod(row.at(diagonal ? "recomputed_octile" : "four_way_steps")),
                  1e-7);
      EXPECT_NEAR(Walked(*levels[0], path.places), path.length, 1e-7);
      EXPECT_EQ(path.places.front(), from);
      EXPECT_EQ(path.places.back(), to);
    }
  }
}

TEST_F(KnownPaths, OfNetworksHaveTheirHopsReachAndComponents) {
  const Rows rows = ReadRows("graphs/expected.tsv");
  ASSERT_EQ(rows.size(), 6);
  for (const Row& row : rows) {
    SCOPED_TRACE(row.at("file"));
    const auto world = OutsideLevels("graphs/" + row.at("file")).at(0);
    const std::string& first = row.at("first_node");
    const int hops = std::stoi(row.at("hops_to_farthest"));
    EXPECT_EQ(FindPath(*world, first, row.at("farthest_node")).value().length, hops);
    int reachable = 0;
    for (const Node& node : world->parts().nodes) {
      const std::optional<Path> path = FindPath(*world, first, node.id);
      reachable += path ? 1 : 0;
      EXPECT_LE(path.value_or(Path{}).length, hops);
    }
    EXPECT_EQ(reachable, std::stoi(row.at("reachable_from_first")));

    const Neighbours neighbours(*world);
    std::vector<int32_t> parents(world->parts().nodes.size(), Neighbours::kUnreached);
    int components = 0;
    for (int32_t node = 0; node < std::ssize(parents); ++node) {
      if (parents[node] != Neighbours::kUnreached) continue;
      neighbours.Spread(node, parents);
      ++components;
    }
    EXPECT_EQ(components, std::stoi(row.at("components")));
  }
}

}  // namespace
}  // namespace odeon
