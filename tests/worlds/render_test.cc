#include <gtest/gtest.h>
#include <png.h>

#include <array>
#include <set>

#include "odeon/worlds/files/read.h"
#include "odeon/worlds/generators/network.h"
#include "odeon/worlds/generators/planet.h"
#include "odeon/worlds/render/png.h"
#include "odeon/worlds/render/projection.h"

namespace odeon {
namespace {

using Rgb = std::array<uint8_t, 3>;
using Shape = World::Shape;

constexpr std::array kGrids = {Shape::kOrthogonal, Shape::kIsometric, Shape::kStaggered,
                               Shape::kHexagonal};

struct Picture {
  explicit Picture(WorldParts parts, int most_pixels = 1024) {
    const std::string bytes = RenderPng(World(std::move(parts)), most_pixels);
    png_image image{.version = PNG_IMAGE_VERSION};
    EXPECT_TRUE(png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()));
    image.format = PNG_FORMAT_RGB;
    size = {static_cast<int>(image.width), static_cast<int>(image.height)};
    pixels.resize(static_cast<size_t>(size.x) * size.y);
    EXPECT_TRUE(png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr));
  }

  Rgb At(int x, int y) const { return pixels.at(y * size.x + x); }
  // Of the only row of a small orthogonal grid.
  Rgb OfCell(int column) const { return At(column * size.y + size.y / 2, size.y / 2); }
  size_t Colours() const { return std::set(pixels.begin(), pixels.end()).size(); }

  Place size;
  std::vector<Rgb> pixels;
};

WorldParts Floor(int width, int height, Shape shape = Shape::kOrthogonal) {
  return {.shape = shape,
          .width = width,
          .height = height,
          .tiles = std::vector<Tile>(static_cast<size_t>(width) * height)};
}

TEST(RenderPng, TellsEveryGroundAndEveryPieceOfSokobanApart) {
  WorldParts parts = Floor(9, 1);
  std::ranges::copy(std::array{kWall, kWater, kTree, kVoid}, parts.tiles.begin());
  parts.objects = {{.type = "Box", .at = {4, 0}},    {.type = "box", .at = {5, 0}},
                   {.type = "goal", .at = {5, 0}},   {.type = "goal", .at = {6, 0}},
                   {.type = "player", .at = {7, 0}}, {.type = "lost", .at = {INT32_MIN, 99}}};
  const Picture picture(parts);
  std::set<Rgb> colours;
  for (int column = 0; column < 9; ++column) colours.insert(picture.OfCell(column));
  EXPECT_EQ(colours.size(), 9);
}

TEST(RenderPng, GivesATileOneColourHoweverItIsFlipped) {
  WorldParts parts = Floor(4, 1);
  parts.layers = {{"ground", {7, 0xa000'0007, 8, 0}}};
  const Picture picture(parts);
  EXPECT_EQ(picture.OfCell(0), picture.OfCell(1));
  EXPECT_NE(picture.OfCell(0), picture.OfCell(2));
  EXPECT_EQ(picture.OfCell(3), Picture(Floor(1, 1)).OfCell(0));
}

TEST(RenderPng, AveragesTheCellsOfALargeGrid) {
  WorldParts stripes = Floor(400, 200);
  for (size_t cell = 0; cell < stripes.tiles.size(); cell += 2) stripes.tiles[cell] = kWall;
  const Picture small(stripes, 100);
  const Picture whole(stripes, 400);
  EXPECT_EQ(small.size, (Place{100, 50}));
  EXPECT_EQ(small.Colours(), 1);
  EXPECT_NEAR(small.At(0, 0)[0], (whole.At(0, 0)[0] + whole.At(1, 0)[0]) / 2.0, 1);
}

TEST(RenderPng, KeepsWithinItsSizeWhateverTheWorld) {
  Random random(1);
  std::vector<WorldParts> worlds = {Planet({}, random), Network({1}, random),
                                    Network({5000}, random)};
  for (const Shape shape : kGrids) {
    for (const Place size : {Place{1, 1}, {3000, 1}, {7, 300}}) {
      worlds.push_back(Floor(size.x, size.y, shape));
    }
  }
  for (const WorldParts& world : worlds) {
    for (const int most : {1, 37, 200}) {
      const Place size = Picture(world, most).size;
      EXPECT_LE(std::max(size.x, size.y), most);
    }
  }
  EXPECT_THROW(RenderPng(World(Floor(1, 1)), 0), WorldError);
}

TEST(RenderPng, PutsNodesAtTheirCoordinatesWithNorthUp) {
  const auto node = [](const char* east, const char* north) {
    return Node{"", {{"Longitude", east}, {"Latitude", north}}};
  };
  const Picture picture(
      {.shape = Shape::kNetwork, .nodes = {node("0", "0"), node("9", "0"), node("0", "4.5")}}, 400);
  EXPECT_EQ(picture.size, (Place{400, 220}));
  const Rgb paper = picture.At(0, 0);
  EXPECT_NE(picture.At(20, 20), paper);
  EXPECT_NE(picture.At(380, 200), paper);
  EXPECT_EQ(picture.At(380, 20), paper);
}

TEST(RenderPng, SpreadsOutNodesWithNoUsefulCoordinates) {
  for (const char* coordinate : {"nan", "1e300", "3", "far"}) {
    for (const int nodes : {20, 2000}) {
      WorldParts ring{.shape = Shape::kNetwork};
      for (int node = 0; node < nodes; ++node) {
        ring.nodes.push_back({"", {{"x", coordinate}, {"y", coordinate}}});
        ring.edges.push_back({node, (node + 1) % nodes});
      }
      const Picture picture(ring, 200);
      EXPECT_GT(std::min(picture.size.x, picture.size.y), 21) << coordinate << " " << nodes;
      EXPECT_GT(picture.Colours(), 2);
    }
  }
}

TEST(Projection, ShiftsTheRowsOrColumnsThatATiledMapDoes) {
  // From the top left cell to the one after it, along the axis that is staggered.
  const auto step = [](const std::string& how, Place origin, Place next) {
    const Levels levels = ReadWorldFile("map", [&](const std::string&) {
      return "<map orientation='hexagonal' infinite='1' " + how + "><layer><data><chunk x='" +
             std::to_string(origin.x) + "' y='" + std::to_string(origin.y) +
             "' width='2' height='2'>1,1,1,1</chunk></data></layer></map>";
    });
    const render::Projection projection(*levels[0]);
    return projection.CentreOf(next) - projection.CentreOf({0, 0});
  };
  EXPECT_DOUBLE_EQ(step("", {0, 0}, {0, 1}).x, 0.5);
  EXPECT_DOUBLE_EQ(step("staggerindex='even'", {0, 0}, {0, 1}).x, -0.5);
  EXPECT_DOUBLE_EQ(step("staggerindex='even'", {0, -3}, {0, 1}).x, 0.5);
  EXPECT_DOUBLE_EQ(step("staggeraxis='x'", {0, 1}, {1, 0}).y, 0.5);
  EXPECT_DOUBLE_EQ(step("staggeraxis='x'", {1, 0}, {1, 0}).y, -0.5);
}

TEST(Projection, FindsEachCellAboutItsCentre) {
  for (const Shape shape : kGrids) {
    for (const char* axis : {"x", "y"}) {
      WorldParts parts = Floor(4, 5, shape);
      parts.properties = {{"tiled.staggeraxis", axis}};
      const render::Projection projection{World(parts)};
      for (int cell = 0; cell < 20; ++cell) {
        const Place at{cell % 4, cell / 4};
        for (const render::Point off : {render::Point{0.4, 0}, {-0.4, 0}, {0, 0.2}, {0, -0.2}}) {
          EXPECT_EQ(projection.CellAt(projection.CentreOf(at) + off), at) << NameOf(shape) << axis;
        }
      }
    }
  }
}

}  // namespace
}  // namespace odeon
