// Streaming a level, and worlds that are as large as a message.

#include <absl/strings/str_cat.h>

#include "odeon/services/worlds/level_packing.h"
#include "services/harness/test_server.h"
#include "services/harness/world_calls.h"

namespace odeon::harness {
namespace {

using enum absl::StatusCode;
using hosting::kMiB;
using testing::ElementsAre;
using Pieces = std::vector<v1::WorldPiece>;

std::vector<std::string> Corners(const Pieces& pieces) {
  std::vector<std::string> corners;
  for (const v1::WorldPiece& piece : pieces) {
    if (!piece.tiles().empty())
      corners.push_back(absl::StrCat(piece.area().x(), ",", piece.area().y()));
  }
  return corners;
}

// The cells of a grid, put together again.
WorldParts Assembled(const Pieces& pieces) {
  WorldParts parts;
  for (const v1::WorldPiece& piece : pieces) {
    if (piece.has_level()) {
      parts.width = static_cast<int>(piece.level().width());
      parts.tiles.resize(parts.width * piece.level().height(), kUnseen);
      parts.layers.assign(piece.level().layers_size(),
                          {.cells = std::vector<uint32_t>(parts.tiles.size())});
    }
    const auto at = [&, area = piece.area()](size_t index) {
      return (area.y() + index / area.width()) * parts.width + area.x() + index % area.width();
    };
    for (size_t i = 0; i < piece.tiles().size(); ++i) parts.tiles.at(at(i)) = piece.tiles()[i];
    for (const v1::WorldPiece::Layer& layer : piece.layers()) {
      for (int i = 0; i < layer.cells_size(); ++i)
        parts.layers.at(layer.index()).cells.at(at(i)) = layer.cells(i);
    }
  }
  return parts;
}

TEST(Chunks, AllOfALevelComesWithProgressFromItsLoadingOn) {
  const TestServer server;
  WorldParts level = Noise(100);
  level.tiles[99 * 100 + 70] = kWater;
  level.properties = {{"season", "\xff"}};
  level.tilesets = {{"set", 1, {{3, {{"solid", "true"}}}}}};
  level.objects = {{"spawn", "far", {500, -5}}, {"box", "near", {1, 70}, {{"heavy", "no"}}}};
  Added(*server, level);
  const Pieces pieces = Stream(*server, "world: 'noise'").value();
  ASSERT_EQ(pieces.size(), 8);
  EXPECT_THAT(pieces[0], Is("progress {stage: STAGE_WAITING}"));
  EXPECT_EQ(pieces[1].progress().stage(), v1::WorldProgress::STAGE_LOADING);
  EXPECT_EQ(pieces[2].progress().done(), pieces[3].level().encoded_bytes());
  EXPECT_THAT(pieces[3].properties(), ElementsAre(Is("name: 'season' value: '?'")));
  EXPECT_THAT(
      pieces[3].tilesets(),
      ElementsAre(Is(
          "name: 'set' first_tile: 1 tiles {number: 3 properties {name: 'solid' value: 'true'}}")));
  EXPECT_THAT(pieces[5].objects(), ElementsAre(Is("type: 'spawn' name: 'far' x: 500 y: -5")));
  EXPECT_EQ(pieces[6].objects(0).properties(0).name(), "heavy");
  EXPECT_THAT(pieces[7].area(), Is("x: 64 y: 64 width: 36 height: 36"));
  EXPECT_THAT(pieces[7].progress(), Is("stage: STAGE_SENDING done: 4 total: 4"));
  EXPECT_EQ(Assembled(pieces).tiles, level.tiles);
  EXPECT_EQ(Assembled(pieces).layers.at(0).cells, level.layers[0].cells);
}

TEST(Chunks, ThoseRoundAPlaceComeNearestFirstAlsoAcrossTheEdgeOfAPlanet) {
  const TestServer server;
  WorldParts level = Noise(64);
  Added(*server, level, "flat");
  level.wraps = true;
  Added(*server, level, "round");
  const auto corners = [&](const std::string& request) {
    return Corners(Stream(*server, "chunk_size: 16 " + request).value());
  };
  EXPECT_THAT(corners("world: 'flat' around: '17,30' radius: 0"), ElementsAre("16,16"));
  EXPECT_THAT(corners("world: 'flat' around: '18,30' radius: 3"),
              ElementsAre("16,16", "16,32", "0,16", "0,32"));
  EXPECT_THAT(corners("world: 'flat' around: '0,8' radius: 1"), ElementsAre("0,0"));
  EXPECT_THAT(corners("world: 'round' around: '0,8' radius: 1"), ElementsAre("0,0", "48,0"));
  EXPECT_EQ(corners("world: 'flat' around: '63,63'").at(15), "0,0");
  EXPECT_THAT(Stream(*server, "world: 'flat' around: '64,0'").status(),
              Fails(kOutOfRange, "64 by 64"));
  EXPECT_THAT(Stream(*server, "world: 'flat' radius: 1").status(), Fails(kInvalidArgument));
  EXPECT_THAT(Stream(*server, "world: 'flat' chunk_size: 1").status(),
              Fails(kInvalidArgument, "16 to 256"));
}

TEST(Chunks, ANetworksEdgesComeAfterTheirNodes) {
  const TestServer server;
  WorldParts chain{.shape = World::Shape::kNetwork};
  for (int node = 0; node < 1000; ++node) chain.nodes.push_back({absl::StrCat("n", node)});
  for (int node = 1; node < 1000; ++node) chain.edges.push_back({node, node - 1, true});
  Added(*server, chain);
  const auto sent = [&](const std::string& request) {
    std::vector<uint32_t> nodes;
    size_t edges = 0;
    const Pieces pieces = Stream(*server, "world: 'noise' chunk_size: 16 " + request).value();
    for (const v1::WorldPiece& piece : pieces) {
      EXPECT_LE(piece.nodes_size(), 256);
      for (const v1::WorldPiece::Node& node : piece.nodes()) nodes.push_back(node.index());
      for (const v1::WorldPiece::Edge& edge : piece.edges()) {
        ++edges;
        EXPECT_EQ(
            std::ranges::count(nodes, edge.source()) + std::ranges::count(nodes, edge.target()), 2);
      }
    }
    EXPECT_EQ(edges, nodes.size() - 1);
    return nodes;
  };
  EXPECT_EQ(sent("").size(), 1000);
  EXPECT_EQ(sent("around: 'n999'").back(), 0);
  EXPECT_THAT(sent("around: 'n500' radius: 2"), ElementsAre(500, 499, 501, 498, 502));
  EXPECT_THAT(Stream(*server, "world: 'noise' around: 'x'").status(), Fails(kNotFound, "no node"));
}

TEST(Chunks, WorldsJustUnderAtAndOverAMessageGoBothWaysWithADefaultClient) {
  const TestServer server({.limits = {.unsent_bytes = 64 * hosting::kKiB}});
  for (const int64_t bytes : {4 * kMiB - 1, 4 * kMiB, 4 * kMiB + 1, 6 * kMiB}) {
    WorldParts level = Noise(bytes > 5 * kMiB ? 1120 : 915, bytes);
    level.title.resize(bytes - hosting::Measure(World(level), 1).encoded_bytes(), 't');
    const std::string digest = Added(*server, level);
    const std::string world = Field("world", digest);
    EXPECT_EQ(server->Get<v1::GetWorldResponse>(world).levels(0).encoded_bytes(), bytes);
    EXPECT_EQ(Download(*server, digest).at(0)->digest(), World(level).digest());
    EXPECT_TRUE(Assembled(Stream(*server, world + "chunk_size: 256").value()).layers.at(0).cells ==
                level.layers[0].cells);
  }
}

TEST(Chunks, OneThingThatFitsNoMessageIsRefusedByTheLimit) {
  const TestServer server;
  WorldParts level = Noise(2);
  level.objects = {{"sign", "", {}, {{"text", std::string(4 * kMiB, 'x')}}}};
  Added(*server, level);
  EXPECT_THAT(Stream(*server, "world: 'noise'").status(),
              Fails(kResourceExhausted, "4194304 bytes"));
  EXPECT_EQ(Download(*server, "noise").size(), 1);
}

}  // namespace
}  // namespace odeon::harness
