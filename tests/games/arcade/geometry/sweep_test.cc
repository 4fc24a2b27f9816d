#include <gtest/gtest.h>

#include <cmath>
#include <cstdint>
#include <optional>

#include "games/arcade/geometry/oracle.h"
#include "games/arcade/geometry/random_shapes.h"
#include "odeon/games/arcade/geometry/fixed.h"
#include "odeon/games/arcade/geometry/shape.h"

namespace odeon::arcade {
namespace {

using oracle::kNoise;
using oracle::Obstacle;
using oracle::Real;

constexpr int64_t kWholeWay = Contact::kWholeWay;
constexpr Direction kLeft = {-Direction::kUnit, 0};
constexpr Direction kRight = {Direction::kUnit, 0};
constexpr Direction kUp = {0, -Direction::kUnit};

void ExpectContact(const std::optional<Contact>& contact, const Contact& expected) {
  ASSERT_TRUE(contact);
  EXPECT_EQ(contact->time, expected.time);
  EXPECT_NEAR(contact->normal.x, expected.normal.x, 2);
  EXPECT_NEAR(contact->normal.y, expected.normal.y, 2);
  EXPECT_EQ(contact->depth, expected.depth);
}

TEST(Sweep, CirclesMeetAtTheSmallerRoot) {
  ExpectContact(Sweep(Circle(0, 0, 2), At(24, 0), Circle(10, 3, 3)),
                {.time = kWholeWay / 4, .normal = DirectionOf({-4, -3})});
}

TEST(Sweep, ARootBeyondEitherEndIsNoContact) {
  const Shape ball = Circle(0, 0, 2);
  const Shape other = Circle(10, 0, 3);
  ExpectContact(Sweep(ball, At(5, 0), other), {.time = kWholeWay, .normal = kLeft});
  EXPECT_FALSE(Sweep(ball, At(5, 0) - Vec{1, 0}, other));
  EXPECT_FALSE(Sweep(ball, At(-50, 0), other));
  EXPECT_FALSE(Sweep(ball, {}, other));
}

TEST(Sweep, AGrazingCircleHasANormalSquareToItsMotion) {
  ExpectContact(Sweep(Circle(0, 0, 2), At(20, 0), Circle(10, 5, 3)),
                {.time = kWholeWay / 2, .normal = kUp});
  EXPECT_FALSE(Sweep(Circle(0, 0, 2), At(20, 0), Circle(10, 5, 3).Moved({0, 1})));
}

TEST(Sweep, BoxesMeetWhenTheLastSlabIsEntered) {
  ExpectContact(Sweep(Box(0, 0, 2, 2), At(8, 8), Box(4, 6, 20, 8)),
                {.time = kWholeWay / 2, .normal = kUp});
}

TEST(Sweep, ABoxThatLeavesOneSlabBeforeEnteringTheOtherMisses) {
  EXPECT_FALSE(Sweep(Box(0, 0, 1, 1), At(10, 10), Box(1, 6, 3, 8)));
}

TEST(Sweep, TwoThatMoveMeetByTheDifferenceOfTheirMotions) {
  const Vec motion = At(10, 3) - At(-6, 3);
  ExpectContact(Sweep(Box(0, 0, 2, 2), motion, Box(6, 0, 8, 2)),
                {.time = kWholeWay / 4, .normal = kLeft});
  ExpectContact(Sweep(Box(6, 0, 8, 2), Vec{} - motion, Box(0, 0, 2, 2)),
                {.time = kWholeWay / 4, .normal = kRight});
}

TEST(Sweep, CornerToCornerTheMoreOpposedSideIsHit) {
  ExpectContact(Sweep(Box(0, 0, 1, 1), At(2, 8), Box(2, 5, 9, 9)),
                {.time = kWholeWay / 2, .normal = kUp});
  ExpectContact(Sweep(Box(0, 0, 1, 1), At(8, 2), Box(5, 2, 9, 9)),
                {.time = kWholeWay / 2, .normal = kLeft});
}

TEST(Sweep, ShapesThatTouchAreInContactEvenAsTheyPart) {
  ExpectContact(Sweep(Box(0, 0, 2, 2), At(-5, 0), Box(2, 0, 4, 2)), {.normal = kLeft});
  ExpectContact(Sweep(Circle(1, 1, 1), At(-5, 0), Box(2, 0, 4, 2)), {.normal = kLeft});
}

TEST(Sweep, OverlappingShapesLeaveByTheShortestWay) {
  ExpectContact(Sweep(Box(7, 4, 9, 6), At(1, 0), Box(0, 0, 10, 10)),
                {.normal = kRight, .depth = 3 * kOne});
  ExpectContact(Sweep(Circle(3, 4, 4), {}, Circle(0, 0, 3)),
                {.normal = DirectionOf({3, 4}), .depth = 2 * kOne + 1});
}

TEST(Sweep, OfEquallyShortWaysOutItTakesTheMoreOpposed) {
  ExpectContact(Sweep(Box(4, 4, 6, 6), At(1, 2), Box(0, 0, 10, 10)),
                {.normal = kUp, .depth = 6 * kOne});
  ExpectContact(Sweep(Circle(0, 0, 1), At(3, 4), Circle(0, 0, 2)),
                {.normal = DirectionOf({-3, -4}), .depth = 3 * kOne + 1});
}

TEST(Sweep, TheFastestBulletDoesNotPassThroughTheThinnestWall) {
  const Vec motion = {2 * kMostLength, 12'345};
  for (const Form form : {Form::kPoint, Form::kCircle, Form::kBox, Form::kTriangle}) {
    for (const Fixed angle : {Fixed{0}, 30 * kOne}) {
      const Shape bullet = Shape::Of(form, {-kMostLength, 0}, {2, 2}, angle);
      const Shape wall = Shape::Of(Form::kBox, {}, At(0, 100), angle);
      ASSERT_FALSE(Overlap(bullet.Moved(motion), wall));
      const std::optional<Contact> contact = Sweep(bullet, motion, wall);
      ASSERT_TRUE(contact) << bullet << " and " << wall;
      EXPECT_NEAR(contact->time, kWholeWay * 0.5, kWholeWay * 1e-4);
      EXPECT_NEAR(AngleOf({-contact->normal.x, -contact->normal.y}), angle, 2);
    }
  }
}

void CheckWayOut(const Obstacle& obstacle, const Contact& contact) {
  const double depth = -obstacle.Gap();
  ASSERT_EQ(contact.time, 0);
  ASSERT_GE(contact.depth, depth - kNoise);
  const bool slanted = contact.normal.x != 0 && contact.normal.y != 0;
  ASSERT_LE(contact.depth, std::ceil(depth + kNoise) + 1);
  if (!slanted) {
    ASSERT_NEAR(contact.depth, -obstacle.GapAlong(contact.normal, {}), 0.5);
  }
  const Vec out = contact.normal.Times(contact.depth);
  ASSERT_GE(obstacle.Gap({static_cast<double>(out.x), static_cast<double>(out.y)}), -kNoise);
}

void CheckFirstTouch(const Obstacle& obstacle, Vec motion, const Contact& contact) {
  const auto after = [&](double time) {
    return Real{motion.x * time / kWholeWay, motion.y * time / kWholeWay};
  };
  ASSERT_EQ(contact.depth, 0);
  ASSERT_GE(contact.time, 0);
  ASSERT_LE(contact.time, kWholeWay);
  const Real move = after(contact.time);
  const double gap = obstacle.Gap(move);
  ASSERT_GE(gap, -kNoise);
  ASSERT_LE(gap, 1.1);
  // The gap is convex in time, so if it is still closing then nothing was touched before.
  if (contact.time > 0) {
    ASSERT_GT(obstacle.Gap(after(contact.time * 0.5)), gap);
  }
  // Only along a true normal do the shadows touch when the shapes do.
  ASSERT_NEAR(obstacle.GapAlong(contact.normal, move), gap, 1);
  ASSERT_LE(contact.normal.Along(motion), 0);
}

struct Tally {
  int misses = 0;
  int touches = 0;
  int overlaps = 0;
};

void CheckSweep(const Encounter& encounter, Fixed scale, Tally& tally) {
  const auto& [a, motion, b] = encounter;
  const std::optional<Contact> contact = Sweep(a, motion, b);
  // Between large shapes, floating point cannot tell a touch from the narrowest miss.
  if (const double gap = Obstacle(a, b, motion).Gap(); scale == kTiny || std::abs(gap) > kNoise) {
    ASSERT_EQ(contact.has_value(), gap <= kNoise);
  }
  if (!contact) {
    ++tally.misses;
    return;
  }
  ASSERT_NEAR(std::hypot(contact->normal.x, contact->normal.y), Direction::kUnit, 2);
  if (Overlap(a, b)) {
    ++tally.overlaps;
    CheckWayOut(Obstacle(a, b), *contact);
  } else {
    ++tally.touches;
    CheckFirstTouch(Obstacle(a, b), motion, *contact);
  }
}

TEST(Sweep, AgreesWithBoostOnEveryShortPathPastASlantedEdge) {
  const Shape edge = Triangle({0, 0}, {2, 1}, {2, 1});
  Tally tally;
  for (const Fixed radius : {1, 2}) {
    for (int start = 0; start < 81; ++start) {
      for (int way = 0; way < 81; ++way) {
        const Shape circle = {{Vec{start % 9 - 3, start / 9 - 4}}, 1, radius};
        const Encounter encounter = {circle, {way % 9 - 4, way / 9 - 4}, edge};
        ASSERT_NO_FATAL_FAILURE(CheckSweep(encounter, kTiny, tally)) << encounter;
      }
    }
  }
  EXPECT_GT(tally.touches, 1000);
}

TEST(Sweep, TimesACircleThatRunsAlmostAlongAnEdge) {
  for (const Fixed length : {Fixed{100}, Fixed{100'000}}) {
    // Over its whole length the path closes on the edge by about 1 / `length`.
    const Shape edge = Triangle({0, 0}, {length, 1}, {length, 1});
    const Fixed radius = length / 2;
    const Shape circle = {{Vec{-1, radius}}, 1, radius};
    const std::optional<Contact> contact = Sweep(circle, {length + 1, 1}, edge);
    ASSERT_TRUE(contact);
    const double expected = 1 - radius / (std::hypot(length, 1) + length);
    EXPECT_NEAR(contact->time, expected * kWholeWay, 3);
  }
}

class RandomSweep : public testing::TestWithParam<Fixed> {};

TEST_P(RandomSweep, AgreesWithBoostForEveryPairOfSorts) {
  constexpr int kPairs = 400;
  Dice dice(GetParam() + 1);
  for (const Sort one : kSorts) {
    for (const Sort two : kSorts) {
      Tally tally;
      for (int i = 0; i < kPairs; ++i) {
        const Encounter encounter = dice.Approaching(one, two, GetParam());
        ASSERT_NO_FATAL_FAILURE(CheckSweep(encounter, GetParam(), tally)) << encounter;
      }
      EXPECT_GT(tally.misses, kPairs / 20) << one << " and " << two;
      EXPECT_GT(tally.touches, kPairs / 20) << one << " and " << two;
      EXPECT_GT(tally.overlaps, kPairs / 20) << one << " and " << two;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Scales, RandomSweep, testing::ValuesIn(kScales));

}  // namespace
}  // namespace odeon::arcade
