#include "odeon/games/arcade/geometry/fixed.h"

#include <gtest/gtest.h>

#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>

#include "games/arcade/geometry/random_shapes.h"

namespace odeon::arcade {
namespace {

using Wide = __int128_t;

constexpr int64_t kLeast = std::numeric_limits<int64_t>::min();
constexpr int64_t kMost = std::numeric_limits<int64_t>::max();
constexpr int64_t kUnit = Direction::kUnit;
constexpr double kRadians = std::numbers::pi / 180 / kOne;

Wide Size(Wide value) { return value < 0 ? -value : value; }

bool IsNearestRoot(Wide root, Wide square) {
  return (root == 0 || (2 * root - 1) * (2 * root - 1) < 4 * square) &&
         4 * square < (2 * root + 1) * (2 * root + 1);
}

TEST(Fixed, MultipliesAndDivides) {
  EXPECT_EQ(Times(3 * kOne / 2, -4 * kOne), -6 * kOne);
  EXPECT_EQ(Over(-3 * kOne, -4 * kOne), 3 * kOne / 4);
}

TEST(Fixed, RoundsHalvesAwayFromZero) {
  EXPECT_EQ(Scaled(5, 1, 2), 3);
  EXPECT_EQ(Scaled(-5, 1, 2), -3);
  EXPECT_EQ(Scaled(5, 1, -2), -3);
  EXPECT_EQ(Scaled(-5, int64_t{1} << 61, int64_t{1} << 62), -3);
}

TEST(Fixed, Saturates) {
  EXPECT_EQ(Saturated(kMostFixed + 1), kMostFixed);
  EXPECT_EQ(Saturated(kLeast), -kMostFixed);
  EXPECT_EQ(Times(kMostFixed, 2 * kOne), kMostFixed);
  EXPECT_EQ(Times(kMostFixed, -kMostFixed), -kMostFixed);
  EXPECT_EQ(Over(kMostFixed, 1), kMostFixed);
  EXPECT_EQ(Scaled(kLeast, 1, -1), kMostFixed);
  EXPECT_EQ(Scaled(kLeast, kLeast, kLeast), -kMostFixed);
  EXPECT_EQ(Length({kLeast, kMost}), kMostFixed);
  EXPECT_EQ(Heading(45 * kOne).Along({kMost, kMost}), kMostFixed);
}

TEST(Fixed, DividingByZeroSaturatesUnlessNothingIsDivided) {
  EXPECT_EQ(Over(1, 0), kMostFixed);
  EXPECT_EQ(Over(-1, 0), -kMostFixed);
  EXPECT_EQ(Over(0, 0), 0);
}

TEST(Fixed, ScalesToTheNearestHoweverLargeTheProduct) {
  Dice dice(1);
  int wide = 0;
  for (int i = 0; i < 50'000; ++i) {
    const int64_t a = dice.OfBits(62);
    const int64_t b = dice.OfBits(62);
    const int64_t c = dice.OfBits(62);
    if (c == 0) continue;
    const Wide product = Wide{a} * b;
    const Fixed result = Scaled(a, b, c);
    ASSERT_EQ(Scaled(-a, b, c), -result);
    if (Size(product / c) >= kMostFixed) {
      ASSERT_EQ(result, product / c < 0 ? -kMostFixed : kMostFixed);
      continue;
    }
    ASSERT_TRUE(2 * Size(Wide{result} * c - product) <= Size(c)) << a << " " << b << " " << c;
    wide += Size(product) > kMost;
  }
  EXPECT_GT(wide, 1000);
}

TEST(SquareRoot, IsZeroForANegativeNumber) {
  EXPECT_EQ(SquareRoot(-kOne), 0);
  EXPECT_EQ(SquareRoot(kLeast), 0);
}

TEST(SquareRoot, IsTheNearest) {
  EXPECT_EQ(SquareRoot(144 * kOne), 12 * kOne);
  Dice dice(2);
  for (int i = 0; i < 20'000; ++i) {
    const Fixed near_power = kMost >> (i % 63);
    for (const Fixed value :
         {Fixed{i}, std::abs(dice.OfBits(62)), near_power, near_power / 2 + 1}) {
      ASSERT_TRUE(IsNearestRoot(SquareRoot(value), Wide{value} * kOne)) << value;
    }
  }
}

TEST(Length, IsTheNearest) {
  EXPECT_EQ(Length(At(-3, 4)), 5 * kOne);
  Dice dice(3);
  for (int i = 0; i < 20'000; ++i) {
    const Vec v = {dice.OfBits(42), dice.OfBits(42)};
    ASSERT_TRUE(IsNearestRoot(Length(v), Wide{v.x} * v.x + Wide{v.y} * v.y)) << v;
  }
}

TEST(Heading, IsExactAtRightAnglesAndTurnsClockwise) {
  EXPECT_EQ(Heading(0), (Direction{kUnit, 0}));
  EXPECT_EQ(Heading(90 * kOne), (Direction{0, kUnit}));
  EXPECT_EQ(Heading(180 * kOne), (Direction{-kUnit, 0}));
  EXPECT_EQ(Heading(270 * kOne), (Direction{0, -kUnit}));
  EXPECT_EQ(Heading(-630 * kOne), (Direction{0, kUnit}));
}

TEST(Heading, IsRightToEightPlacesAtEveryAcuteAngle) {
  for (Fixed angle = 0; angle <= 45 * kOne; ++angle) {
    const Direction heading = Heading(angle);
    ASSERT_NEAR(heading.x, kUnit * std::cos(angle * kRadians), kUnit * 1e-8) << angle;
    ASSERT_NEAR(heading.y, kUnit * std::sin(angle * kRadians), kUnit * 1e-8) << angle;
  }
}

TEST(Heading, MirrorsExactly) {
  Dice dice(4);
  for (int i = 0; i < 10'000; ++i) {
    const Fixed angle = dice.OfBits(43);
    const auto [x, y] = Heading(angle);
    ASSERT_EQ(Heading(-angle), (Direction{x, -y})) << angle;
    ASSERT_EQ(Heading(180 * kOne - angle), (Direction{-x, y})) << angle;
    ASSERT_EQ(Heading(90 * kOne - angle), (Direction{y, x})) << angle;
  }
}

TEST(Direction, ScalesAndProjects) {
  const Direction direction = DirectionOf({3, -4});
  EXPECT_EQ(direction.Times(10 * kOne), At(6, -8));
  EXPECT_EQ(direction.Along(At(-6, 8)), -10 * kOne);
  EXPECT_EQ(direction.Along(At(4, 3)), 0);
}

TEST(Direction, IsExactAlongAnAxisAndRightwardsForNoLength) {
  EXPECT_EQ(DirectionOf({}), (Direction{kUnit, 0}));
  EXPECT_EQ(DirectionOf({kLeast, 0}), (Direction{-kUnit, 0}));
  EXPECT_EQ(DirectionOf({0, -1}), (Direction{0, -kUnit}));
}

TEST(Direction, AgreesWithFloatingPointAtEveryLength) {
  Dice dice(5);
  for (int i = 0; i < 20'000; ++i) {
    const Vec v = {dice.OfBits(62), dice.OfBits(62)};
    const double radians = std::atan2(v.y, v.x);
    ASSERT_NEAR(DirectionOf(v).x, kUnit * std::cos(radians), 3) << v;
    ASSERT_NEAR(DirectionOf(v).y, kUnit * std::sin(radians), 3) << v;
    ASSERT_NEAR(std::remainder(AngleOf(v) - radians / kRadians, 360 * kOne), 0, 0.51) << v;
  }
}

TEST(Angle, IsAboveMinus180AndAtMost180) {
  EXPECT_EQ(AngleOf({}), 0);
  EXPECT_EQ(AngleOf({-1, 0}), 180 * kOne);
  EXPECT_EQ(AngleOf({kLeast, -1}), 180 * kOne);
  EXPECT_EQ(AngleOf({kLeast, kLeast}), -135 * kOne);
  EXPECT_EQ(Normalised(-180 * kOne), 180 * kOne);
  EXPECT_EQ(Normalised(180 * kOne + 1), -180 * kOne + 1);
  EXPECT_EQ(Normalised(-725 * kOne), -5 * kOne);
  EXPECT_EQ(Normalised(kLeast), -8 * kOne);
}

TEST(Angle, ComesBackFromItsHeading) {
  for (Fixed angle = 180 * kOne; angle > -180 * kOne; angle -= 37) {
    ASSERT_EQ(AngleOf(Heading(angle).Times(1000 * kOne)), angle);
  }
}

}  // namespace
}  // namespace odeon::arcade
