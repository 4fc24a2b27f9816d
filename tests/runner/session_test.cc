#include "odeon/services/runner/session.h"

#include <gtest/gtest.h>

#include <chrono>

namespace odeon::hosting {
namespace {

TEST(PastSeats, AreKeptForAMinuteSoThatALongStreamDoesNotGrow) {
  Session session(nullptr, 0, 1);
  session.Retire({.handle = 1, .ended_at = Instant(std::chrono::seconds(0))});
  session.Retire({.handle = 2, .ended_at = Instant(std::chrono::seconds(60))});
  EXPECT_NE(session.FindPast(1), nullptr);
  session.Retire({.handle = 3, .ended_at = Instant(std::chrono::seconds(61))});
  EXPECT_EQ(session.FindPast(1), nullptr);
  EXPECT_NE(session.FindPast(2), nullptr);
}

}  // namespace
}  // namespace odeon::hosting
