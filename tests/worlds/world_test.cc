#include "odeon/worlds/world.h"

#include <absl/strings/escaping.h>
#include <gtest/gtest.h>

#include <stdexcept>
#include <string>

namespace odeon {
namespace {

TEST(World, ReadsTilesRowByRowAndZeroOutside) {
  const World world(3, 2, {1, 2, 3, 4, 5, 6});
  EXPECT_EQ(world.At({2, 0}), 3);
  EXPECT_EQ(world.At({0, 1}), 4);
  for (const Place outside : {Place{-1, 1}, {3, 0}, {0, 2}, {0, -1}})
    EXPECT_EQ(world.At(outside), 0);
}

TEST(World, IsNamedByTheBlake2bOfItsSizeAndTiles) {
  const World::Digest digest = World(3, 2, {1, 2, 3, 4, 5, 6}).digest();
  // From Python: hashlib.blake2b(struct.pack("<ii6H", 3, 2, 1, 2, 3, 4, 5, 6), digest_size=16).
  EXPECT_EQ(absl::BytesToHexString(std::string(digest.begin(), digest.end())),
            "f24ba59342cc199718cd2779bc8336b1");
}

TEST(World, RefusesTilesThatDoNotFillIt) {
  EXPECT_THROW(World(2, 2, {1, 2, 3}), std::invalid_argument);
  EXPECT_THROW(World(0, 0, {}), std::invalid_argument);
  EXPECT_THROW(World(-1, -1, {1}), std::invalid_argument);
  EXPECT_THROW(World(65'536, 65'536, {}), std::invalid_argument);
}

TEST(Area, IsCutToAnother) {
  EXPECT_EQ(Area::Around({0, 3}, 1).Within({0, 0, 5, 4}), (Area{0, 2, 2, 4}));
  EXPECT_FALSE(Area::Around({9, 9}, 1).Within({0, 0, 5, 4}).Contains({4, 3}));
}

}  // namespace
}  // namespace odeon
