#include "odeon/games/arcade/geometry/shape.h"

#include <gtest/gtest.h>

#include <array>
#include <cmath>

#include "games/arcade/geometry/oracle.h"
#include "games/arcade/geometry/random_shapes.h"
#include "odeon/games/arcade/geometry/fixed.h"

namespace odeon::arcade {
namespace {

using FourCorners = std::array<Vec, 4>;

bool Meet(const Shape& a, const Shape& b) {
  EXPECT_EQ(Overlap(a, b), Overlap(b, a)) << a << " and " << b;
  return Overlap(a, b);
}

TEST(Shape, ABoxTurnsAboutItsCentre) {
  EXPECT_EQ(Shape::Of(Form::kBox, At(10, 20), At(4, 2), 0).corners, Box(8, 19, 12, 21).corners);
  // A turn whose cosine is 0.8 and whose sine is 0.6.
  EXPECT_EQ(Shape::Of(Form::kBox, {100, 100}, {20, 10}, AngleOf({4, 3})).corners,
            (FourCorners{{{95, 90}, {111, 102}, {105, 110}, {89, 98}}}));
}

TEST(Shape, ATriangleFillsItsBoxAndPointsAlongItsAngle) {
  EXPECT_EQ(Shape::Of(Form::kTriangle, {}, At(4, 2), 0).corners,
            (FourCorners{At(-2, -1), At(2, 0), At(-2, 1)}));
  EXPECT_EQ(Shape::Of(Form::kTriangle, {}, At(4, 2), 90 * kOne).corners,
            (FourCorners{At(1, -2), At(0, 2), At(-1, -2)}));
}

TEST(Shape, HalvesOfSizesAreRoundedUpAndSignsIgnored) {
  EXPECT_EQ(Shape::Of(Form::kCircle, {}, {-5, 100}, 0).radius, 3);
  EXPECT_EQ(Shape::Of(Form::kBox, {}, {5, -7}, 0).bounds().most, (Vec{3, 4}));
  EXPECT_EQ(Shape::Of(Form::kPoint, {1, 2}, {5, 7}, 0).bounds().most, (Vec{1, 2}));
}

TEST(Shape, SweptBoundsCoverTheWholeWay) {
  const Bounds bounds = Circle(0, 0, 1).Moved(At(5, 5)).bounds().Swept(At(10, -20));
  EXPECT_EQ(bounds.least, At(4, -16));
  EXPECT_EQ(bounds.most, At(16, 6));
}

TEST(Overlap, ShapesThatTouchOverlapAndTheLeastGapPartsThem) {
  const Shape box = Box(0, 0, 10, 10);
  for (const Shape& other : {Box(10, 2, 12, 4), Box(10, 10, 12, 12), Point(10, 5), Circle(12, 5, 2),
                             Circle(13, 14, 5), Triangle(At(5, 15), At(15, 5), At(20, 20))}) {
    EXPECT_TRUE(Meet(box, other)) << other;
    EXPECT_FALSE(Meet(box, other.Moved({1, 0}))) << other;
  }
  EXPECT_TRUE(Meet(Circle(0, 0, 2), Circle(3, 4, 3)));
  EXPECT_FALSE(Meet(Circle(0, 0, 2), Circle(3, 4, 3).Moved({1, 0})));
}

TEST(Overlap, IsExactForTheLargestShapes) {
  const Shape ramp = Triangle(At(-16'000, 12'000), At(16'000, -12'000), At(-16'000, -12'000));
  const Shape ball = Circle(9000, 12'000, 15'000);
  EXPECT_TRUE(Meet(ramp, ball));
  EXPECT_TRUE(Meet(ramp, ball.Moved({4, -3})));
  EXPECT_FALSE(Meet(ramp, ball.Moved({-1, 1})));
}

TEST(Overlap, TheEndsOfAnIntervalMayComeInEitherOrder) {
  EXPECT_TRUE(Meet(Box(0, 0, 2, 0), Box(3, 0, 1, 0)));
  EXPECT_TRUE(Meet(Box(0, 0, 2, 2), Box(3, 3, 1, 1)));
  EXPECT_FALSE(Meet(Box(0, 0, 2, 0), Box(4, 0, 3, 0)));
}

TEST(Overlap, ACircleMeetsABoxWithoutHoldingACorner) {
  EXPECT_TRUE(Meet(Box(0, 0, 10, 10), Circle(5, 11, 2)));
  EXPECT_TRUE(Meet(Box(0, 0, 10, 10), Circle(5, 5, 1)));
}

TEST(Overlap, ACircleMissesACornerThatItsBoundsHold) {
  EXPECT_FALSE(Meet(Box(0, 0, 10, 10), Circle(13, 13, 4)));
}

TEST(Overlap, AnEdgeOfEitherShapeCanPartThem) {
  const Shape diamond = Shape::Of(Form::kBox, {}, At(10, 10), 45 * kOne);
  EXPECT_FALSE(Meet(diamond, Box(4, 4, 9, 9)));
  EXPECT_TRUE(Meet(diamond, Box(3, 3, 9, 9)));
}

TEST(Overlap, TrianglesCrossWithNoCornerInside) {
  EXPECT_TRUE(
      Meet(Triangle(At(0, 0), At(6, 0), At(3, 6)), Triangle(At(0, 4), At(6, 4), At(3, -2))));
}

TEST(Overlap, ATriangleHoldsAnotherWithNoEdgesMeeting) {
  EXPECT_TRUE(Meet(Triangle(At(0, 0), At(9, 0), At(0, 9)), Triangle(At(1, 1), At(2, 1), At(1, 2))));
}

TEST(Overlap, APointIsInATriangleOfEitherWinding) {
  for (const Shape& triangle :
       {Triangle(At(0, 0), At(4, 1), At(1, 4)), Triangle(At(0, 0), At(1, 4), At(4, 1))}) {
    EXPECT_TRUE(Meet(triangle, Point(2, 2)));
    EXPECT_FALSE(Meet(triangle, Point(3, 3)));
    EXPECT_FALSE(Meet(triangle, Point(10, 10)));
  }
}

TEST(Overlap, AVerticalEdgeHasTwoSides) {
  const Shape triangle = Triangle(At(2, 0), At(2, 6), At(5, 3));
  EXPECT_TRUE(Meet(triangle, Point(2, 3)));
  EXPECT_TRUE(Meet(triangle, Point(2, 3).Moved({1, 0})));
  EXPECT_FALSE(Meet(triangle, Point(2, 3).Moved({-1, 0})));
}

TEST(Overlap, AFlatTriangleIsASegmentAndNotALine) {
  const Shape flat = Triangle(At(0, 0), At(4, 4), At(2, 2));
  EXPECT_TRUE(Meet(flat, Point(3, 3)));
  EXPECT_FALSE(Meet(flat, Point(3, 2)));
  EXPECT_FALSE(Meet(flat, Point(5, 5)));
  EXPECT_FALSE(Meet(flat, Circle(7, 7, 4)));
  EXPECT_TRUE(Meet(flat, flat.Moved(At(4, 4))));
  EXPECT_FALSE(Meet(flat, flat.Moved(At(5, 5))));
}

class RandomOverlap : public testing::TestWithParam<Fixed> {};

TEST_P(RandomOverlap, AgreesWithBoostForEveryPairOfSorts) {
  constexpr int kPairs = 500;
  Dice dice(GetParam());
  for (const Sort one : kSorts) {
    for (const Sort two : kSorts) {
      int overlaps = 0;
      int misses = 0;
      for (int i = 0; i < kPairs; ++i) {
        const auto [a, motion, b] = dice.Close(one, two, GetParam());
        // Floating point cannot tell whether a large circle touches or misses most narrowly.
        if (GetParam() > kTiny && a.radius + b.radius > 0 &&
            std::abs(oracle::Obstacle(a, b).Gap()) <= oracle::kNoise) {
          continue;
        }
        const bool expected = oracle::Overlap(a, b);
        ASSERT_EQ(Overlap(a, b), expected) << a << " and " << b;
        ++(expected ? overlaps : misses);
      }
      EXPECT_GT(overlaps, kPairs / 10) << one << " and " << two;
      EXPECT_GT(misses, kPairs / 10) << one << " and " << two;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Scales, RandomOverlap, testing::ValuesIn(kScales));

}  // namespace
}  // namespace odeon::arcade
