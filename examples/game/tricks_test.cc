#include "tricks.h"

#include <gtest/gtest.h>
#include <odeon/testing.h>

TEST(Tricks, Conforms) { EXPECT_TRUE(odeon::Conforms(Tricks())); }

TEST(Tricks, ConformsWithTheWholeDeckDealt) {
  EXPECT_TRUE(odeon::Conforms(Tricks(), {{"hand", "6"}}));
}
