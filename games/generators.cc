#include "odeon/games/generators.h"

#include "odeon/worlds/generators/economy.h"
#include "odeon/worlds/generators/maze.h"
#include "odeon/worlds/generators/network.h"
#include "odeon/worlds/generators/obstacles.h"
#include "odeon/worlds/generators/planet.h"
#include "odeon/worlds/generators/sizes.h"

namespace odeon {
namespace {

constexpr int kMaxSide = 65'536;

template <class Options>
void ReadSize(SettingsReader& settings, Options& options, int least_side = 1, int layers = 1) {
  const Range sides{least_side, kMaxSide};
  options.width = settings.Number("width", options.width, sides, "Columns.");
  options.height = settings.Number("height", options.height, sides, "Rows.");
  try {
    CheckGridSize(options.width, options.height, least_side, layers);
  } catch (const WorldError& error) {
    throw SettingError(error.what());
  }
}

template <class Options>
WorldMaker MakerOf(WorldParts (*generate)(const Options&, Random&, const Cancelled&),
                   const Options& options) {
  return [=](Random& random, const Cancelled& cancelled) {
    return generate(options, random, cancelled);
  };
}

WorldMaker DeclareEconomy(SettingsReader& settings) {
  EconomyOptions options;
  options.towns =
      settings.Number("towns", options.towns, {1, EconomyOptions::kMaxTowns}, "How many towns.");
  options.routes = settings.Share("routes", options.routes,
                                  "The share of spare routes between neighbours that are built.");
  return MakerOf(Economy, options);
}

WorldMaker DeclareMaze(SettingsReader& settings) {
  MazeOptions options;
  ReadSize(settings, options, MazeOptions::kLeastSide);
  options.loops =
      settings.Share("loops", options.loops, "The share of walls between rooms that are opened.");
  return MakerOf(Maze, options);
}

WorldMaker DeclareNetwork(SettingsReader& settings) {
  NetworkOptions options;
  options.nodes = settings.Number("nodes", options.nodes, {1, World::kMaxNodes}, "How many nodes.");
  options.links = settings.Share("links", options.links,
                                 "The share of spare edges between neighbours that are added.");
  return MakerOf(Network, options);
}

WorldMaker DeclareObstacles(SettingsReader& settings) {
  ObstacleOptions options;
  ReadSize(settings, options);
  options.share = settings.Share("share", options.share, "The share of cells that are walls.");
  return MakerOf(Obstacles, options);
}

WorldMaker DeclarePlanet(SettingsReader& settings) {
  PlanetOptions options;
  ReadSize(settings, options, 1, PlanetOptions::kLayers);
  options.features = settings.Number("features", options.features, {1, 1024},
                                     "About how many hills and basins lie along the longer side.");
  options.water = settings.Share("water", options.water, "The share of cells under water.");
  options.peaks = settings.Share("peaks", options.peaks, "The share of cells too high to pass.");
  options.resources =
      settings.Share("resources", options.resources, "The share of the floor with a resource.");
  return MakerOf(Planet, options);
}

}  // namespace

std::vector<GeneratorDefinition> BuiltInGenerators() {
  return {
      {"economy", "Towns with supply and demand, and routes that connect them.", DeclareEconomy},
      {"maze", "Winding passages, one cell wide.", DeclareMaze},
      {"network", "A connected network on a plane.", DeclareNetwork},
      {"obstacles", "Scattered walls that cut no floor off.", DeclareObstacles},
      {"planet", "Terrain that wraps both ways, with heights and resources.", DeclarePlanet},
  };
}

}  // namespace odeon
