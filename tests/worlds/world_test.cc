#include "odeon/worlds/world.h"

#include <gtest/gtest.h>

#include <optional>
#include <string>

#include "odeon/worlds/encoding.h"
#include "odeon/worlds/outline.h"

namespace odeon {
namespace {

TEST(World, ReadsTilesRowByRowAndVoidOutside) {
  const World world(3, 2, {1, 2, 3, 4, 5, 6});
  EXPECT_EQ(world.At({2, 0}), 3);
  EXPECT_EQ(world.At({0, 1}), 4);
  for (const Place outside : {Place{-1, 1}, {3, 0}, {0, 2}, {0, -1}})
    EXPECT_EQ(world.At(outside), kVoid);
}

TEST(World, IsNamedByTheBlake2bOfItsEncoding) {
  // From Python: hashlib.blake2b(bytes, digest_size=16), where the bytes are
  // struct.pack("<BBIIiiBI6B5I", 1, 0, 0, 0, 3, 2, 0, 6, 1, 2, 3, 4, 5, 6, 0, 0, 0, 0, 0).
  EXPECT_EQ(DigestText(World(3, 2, {1, 2, 3, 4, 5, 6}).digest()),
            "21168ea3613f88d8a9790c0ece413544");
}

Levels TwoLevels() {
  const Properties some = {{"name", "café"}, {"", ""}};
  return {std::make_shared<const World>(WorldParts{.title = "first",
                                                   .properties = some,
                                                   .width = 2,
                                                   .height = 1,
                                                   .wraps = true,
                                                   .tiles = {kFloor, kWater},
                                                   .layers = {{"height", {7, 0xffffffff}, some}},
                                                   .tilesets = {{"set", 1, {{3, some}}}},
                                                   .objects = {{"spawn", "A", {-1, 5}, some}}}),
          std::make_shared<const World>(1, 3, std::vector<Tile>(3))};
}

std::string BytesOf(const World& world) {
  std::string bytes;
  EncodeWorld(world.parts(), [&](std::string_view part) { bytes += part; });
  return bytes;
}

TEST(World, ComesBackFromItsBytesAndFromNoneThatAreCutOrLonger) {
  const World network(WorldParts{.shape = World::Shape::kNetwork,
                                 .nodes = {{"a", {{"k", "v"}}}, {"b"}},
                                 .edges = {{0, 1, true, {{"weight", "2"}}}, {1, 1}}});
  const World large(2000, 1000, std::vector<Tile>(2'000'000, kTree));
  EXPECT_EQ(DecodeWorld(BytesOf(large)).digest(), large.digest());
  for (const World& world : {*TwoLevels()[0], network}) {
    const std::string bytes = BytesOf(world);
    EXPECT_EQ(BytesOf(DecodeWorld(bytes)), bytes);
    EXPECT_THROW(DecodeWorld(bytes + '\0'), WorldError);
    for (size_t size = 0; size < bytes.size(); ++size) {
      EXPECT_THROW(DecodeWorld(bytes.substr(0, size)), WorldError) << size;
    }
  }
}

TEST(World, AChangedByteIsRefusedOrGivesAnotherDigest) {
  const auto world = TwoLevels()[0];
  const std::string bytes = BytesOf(*world);
  for (size_t at = 0; at < bytes.size(); ++at) {
    std::string changed = bytes;
    changed[at] = static_cast<char>(~changed[at]);
    std::optional<World::Digest> digest;
    try {
      digest = DecodeWorld(changed).digest();
    } catch (const WorldError&) {
      continue;
    }
    EXPECT_NE(digest, world->digest()) << at;
  }
}

TEST(WorldOutline, HasTheMostOfAnyLevelAndADigestOfAllInOrder) {
  const Levels levels = TwoLevels();
  const WorldOutline outline = OutlineOf(levels);
  EXPECT_EQ(outline, (WorldOutline{outline.digest, World::Shape::kOrthogonal, 2, 2, 3, 1}));
  EXPECT_NE(OutlineOf(Levels{levels[1], levels[0]}).digest, outline.digest);
  EXPECT_EQ(OutlineOf(Levels{levels[0]}).digest, DigestText(levels[0]->digest()));
}

TEST(World, RefusesTilesThatDoNotFillIt) {
  EXPECT_THROW(World(2, 2, {1, 2, 3}), WorldError);
  EXPECT_THROW(World(0, 0, {}), WorldError);
  EXPECT_THROW(World(-1, -1, {1}), WorldError);
  EXPECT_THROW(World(65'536, 65'536, {}), WorldError);
}

TEST(Area, IsCutToAnother) {
  EXPECT_EQ(Area::Around({0, 3}, 1).Within({0, 0, 5, 4}), (Area{0, 2, 2, 4}));
  EXPECT_FALSE(Area::Around({9, 9}, 1).Within({0, 0, 5, 4}).Contains({4, 3}));
}

}  // namespace
}  // namespace odeon
