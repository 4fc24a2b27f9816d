#include <gmock/gmock.h>

#include <set>

#include "odeon/games/built_in.h"
#include "odeon/worlds/neighbours.h"

namespace odeon {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

absl::StatusOr<Generator> Built(const std::string& name, const Settings& settings) {
  return BuildGenerator(*BuiltInGames().FindGenerator(name).value(), settings);
}

World Generated(const std::string& name, const Settings& settings = {}, uint64_t seed = 1) {
  Random random(seed);
  return World(Built(name, settings).value().make(random, {}));
}

Settings Sized(Place size, Settings others = {}) {
  others["width"] = std::to_string(size.x);
  others["height"] = std::to_string(size.y);
  return others;
}

struct Flood {
  int64_t cells = 0;
  int64_t joints = 0;  // Between neighbouring cells.
  bool reaches_border = false;
};

// Of the floor that four-way steps reach from its first cell.
Flood FloodOf(const World& world) {
  std::vector<Tile> tiles = world.parts().tiles;
  const int first = static_cast<int>(std::ranges::find(tiles, kFloor) - tiles.begin());
  std::vector<Place> open = {{first % world.width(), first / world.width()}};
  tiles.at(first) = kWall;
  Flood flood;
  while (!open.empty()) {
    const Place at = open.back();
    open.pop_back();
    ++flood.cells;
    for (const Place step : {Place{1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
      const Place to = at + step;
      flood.reaches_border |= !world.area().Contains(to);
      if (world.At(to) != kFloor) continue;
      flood.joints += step.x + step.y > 0 ? 1 : 0;
      if (std::exchange(tiles[to.y * world.width() + to.x], kWall) == kFloor) open.push_back(to);
    }
  }
  return flood;
}

bool IsConnected(const World& network) {
  std::vector<int32_t> parents(network.parts().nodes.size(), Neighbours::kUnreached);
  return Neighbours(network).Spread(0, parents).size() == parents.size();
}

// A digest that changes means that a seed no longer gives its world, and that replays of games
// which generate theirs no longer verify.
TEST(Generators, NeverChangeTheWorldOfASeed) {
  const std::map<std::string, std::string> pinned = {
      {"economy", "0aa9dec7df98b54d5bd14112a8e47b18"},
      {"maze", "32a74284bf0c8b733d1ec65a1508b3a8"},
      {"network", "88754624ad8fb20693b4ca86fef9eb4f"},
      {"obstacles", "78e75e02351f3f2c91c2d45b549525e4"},
      {"planet", "ff2f5e88f22732e446f8adcd891b24e7"},
  };
  std::map<std::string, std::string> found;
  const Catalogue catalogue = BuiltInGames();
  for (const auto& [name, definition] : catalogue.generators()) {
    found[name] = DigestText(Generated(name).digest());
    EXPECT_NE(DigestText(Generated(name, {}, 2).digest()), found[name]);
  }
  EXPECT_EQ(found, pinned);
  EXPECT_EQ(DigestText(Generated("obstacles", {{"share", "0.7"}}).digest()),
            "729bbc5aaa0281ba9b62f1e1a84b22d6");
}

TEST(Generators, GiveUpOnceCancelled) {
  const std::map<std::string, Settings> large = {{"economy", {{"towns", "100000"}}},
                                                 {"maze", Sized({999, 999})},
                                                 {"network", {{"nodes", "100000"}}},
                                                 {"obstacles", Sized({999, 999})},
                                                 {"planet", Sized({999, 999})}};
  for (const auto& [name, settings] : large) {
    const WorldMaker make = Built(name, settings).value().make;
    Random random(1);
    int asked = 0;
    EXPECT_THAT([&] { make(random, [&] { return ++asked > 2; }); },
                ThrowsMessage<WorldError>(HasSubstr("cancelled")))
        << name;
  }
}

TEST(Generators, RefuseSizesPastTheLimitsBeforeAnyWork) {
  const auto refusal = [](const std::string& name, const Settings& settings) {
    const absl::Status status = Built(name, settings).status();
    EXPECT_TRUE(absl::IsInvalidArgument(status)) << name;
    return std::string(status.message());
  };
  EXPECT_THAT(refusal("obstacles", Sized({65'536, 65'536})), HasSubstr("limit of 67108864"));
  EXPECT_THAT(refusal("planet", Sized({8192, 4097})), HasSubstr("limit of 33554432"));
  EXPECT_THAT(refusal("maze", Sized({2, 9})), HasSubstr("width must be 3 to"));
  EXPECT_THAT(refusal("network", {{"nodes", "1000001"}}), HasSubstr("1 to 1000000"));
  EXPECT_THAT(refusal("economy", {{"towns", "0"}}), HasSubstr("1 to 100000"));
  EXPECT_TRUE(Built("maze", Sized({8192, 8192})).ok());
}

TEST(Obstacles, TakeTheirShareAndLeaveTheFloorConnectedToTheBorder) {
  uint64_t seed = 0;
  for (const Place size : {Place{1, 1}, {1, 20}, {20, 1}, {2, 2}, {5, 4}, {40, 25}, {100, 100}}) {
    for (int tenths = 0; tenths <= 10; ++tenths) {
      SCOPED_TRACE(testing::Message() << size.x << " by " << size.y << ", " << tenths);
      const World world =
          Generated("obstacles", Sized(size, {{"share", std::to_string(tenths / 10.0)}}), ++seed);
      const int cells = size.x * size.y;
      EXPECT_EQ(world.passable(), std::max(cells - (cells * tenths + 5) / 10, 1));
      EXPECT_EQ(FloodOf(world).cells, world.passable());
      EXPECT_TRUE(FloodOf(world).reaches_border);
    }
  }
}

TEST(Maze, HasOneWayBetweenAnyTwoCellsUnlessItHasLoops) {
  for (const Place size : {Place{3, 3}, {4, 4}, {3, 30}, {31, 31}, {64, 21}}) {
    const World maze = Generated("maze", Sized(size));
    const Flood flood = FloodOf(maze);
    EXPECT_EQ(flood.cells, 2 * ((size.x - 1) / 2) * ((size.y - 1) / 2) - 1);
    EXPECT_EQ(flood.cells, maze.passable());
    EXPECT_EQ(flood.joints, flood.cells - 1);
    EXPECT_FALSE(flood.reaches_border);
    for (const WorldObject& object : maze.parts().objects) EXPECT_EQ(maze.At(object.at), kFloor);
  }
  EXPECT_EQ(FloodOf(Generated("maze", {{"loops", "1"}})).cells, 29 * 29 - 14 * 14);
}

TEST(Planet, IsAsSmoothAcrossItsEdgesAsWithin) {
  constexpr int kSide = 256;
  const World planet = Generated("planet", Sized({kSide, kSide}));
  EXPECT_TRUE(planet.parts().wraps);
  const auto height = [&](Place at) -> int64_t {
    at = planet.area().Wrap(at);
    return planet.parts().layers.at(0).cells[at.y * kSide + at.x];
  };
  for (const Place step : {Place{1, 0}, Place{0, 1}}) {
    std::vector<int64_t> climbs(kSide);
    for (int cell = 0; cell < kSide * kSide; ++cell) {
      const Place at{cell % kSide, cell / kSide};
      climbs[at.x * step.x + at.y * step.y] += std::abs(height(at + step) - height(at));
    }
    EXPECT_LE(climbs.back(), *std::max_element(climbs.begin(), climbs.end() - 1));
  }
}

TEST(Planet, HasWaterBelowPeaksAboveAndResourcesBetween) {
  const World planet = Generated("planet", {{"water", "0.5"}, {"peaks", "0.1"}});
  const WorldParts& parts = planet.parts();
  ASSERT_EQ(parts.layers.at(0).name, "height");
  ASSERT_EQ(parts.layers.at(1).name, "resources");
  std::map<Tile, std::multiset<uint32_t>> heights;
  std::map<Tile, std::set<uint32_t>> resources;
  for (size_t cell = 0; cell < parts.tiles.size(); ++cell) {
    heights[parts.tiles[cell]].insert(parts.layers[0].cells[cell]);
    resources[parts.tiles[cell]].insert(parts.layers[1].cells[cell]);
  }
  EXPECT_NEAR(heights[kWater].size(), 0.5 * parts.tiles.size(), 20);
  EXPECT_NEAR(heights[kWall].size(), 0.1 * parts.tiles.size(), 20);
  EXPECT_LT(*heights[kWater].rbegin(), *heights[kFloor].begin());
  EXPECT_LT(*heights[kFloor].rbegin(), *heights[kWall].begin());
  EXPECT_EQ(resources, (decltype(resources){{kFloor, {0, 1, 2, 3}}, {kWall, {0}}, {kWater, {0}}}));
}

TEST(Planet, TakesTheEndsOfItsSettings) {
  for (const Place size : {Place{1, 1}, {1, 70}, {70, 2}}) {
    const Settings dry = {{"water", "0"}, {"peaks", "0"}, {"features", "1024"}};
    EXPECT_EQ(Generated("planet", Sized(size, dry)).passable(), size.x * size.y);
    EXPECT_EQ(Generated("planet", Sized(size, {{"water", "1"}, {"peaks", "1"}})).passable(), 0);
  }
}

TEST(Network, IsConnectedAtEverySizeAndATreeWithoutLinks) {
  for (int nodes = 1; nodes <= 70; ++nodes) {
    const World tree = Generated("network", {{"nodes", std::to_string(nodes)}, {"links", "0"}});
    EXPECT_EQ(tree.parts().nodes.size(), nodes);
    EXPECT_EQ(tree.parts().edges.size(), nodes - 1);
    EXPECT_TRUE(IsConnected(tree)) << nodes;
  }
  // The sides of a lattice of 5 by 5, and a diagonal in each square.
  EXPECT_EQ(Generated("network", {{"nodes", "25"}, {"links", "1"}}).parts().edges.size(), 40 + 16);
}

TEST(Economy, HasConnectedTownsWithTheirOwnNamesAndAGoodToSpare) {
  const World economy = Generated("economy", {{"towns", "400"}});
  EXPECT_TRUE(IsConnected(economy));
  std::set<std::string_view> names;
  for (const Node& town : economy.parts().nodes) {
    names.insert(PropertyOf(town.properties, "name"));
    const auto level = [&](const std::string& name) {
      return std::stoi(std::string(PropertyOf(town.properties, name)));
    };
    int spare = 0;
    for (const std::string good : {"coffee", "tea", "cocoa"}) {
      spare += level("supply_" + good) > level("demand_" + good) ? 1 : 0;
    }
    EXPECT_EQ(spare, 1);
  }
  EXPECT_EQ(names.size(), 400);
}

}  // namespace
}  // namespace odeon
