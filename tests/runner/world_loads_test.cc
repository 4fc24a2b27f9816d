#include "odeon/services/runner/world_loads.h"

#include <gtest/gtest.h>

#include <atomic>
#include <future>
#include <latch>
#include <thread>

namespace odeon::hosting {
namespace {

// A load that lasts until it is let go or cancelled.
struct Slow {
  WorldLoad Load(const std::string& key) {
    return {key, "", [this](const Cancelled& cancelled) {
              began.count_down();
              while (!go && !cancelled()) std::this_thread::yield();
              was_cancelled.set_value(cancelled());
            }};
  }

  std::latch began{1};
  std::atomic<bool> go = false;
  std::promise<bool> was_cancelled;
};

WorldLoad Quick(const std::string& key, std::latch& done) {
  return {key, "", [&done](const Cancelled&) { done.count_down(); }};
}

TEST(WorldLoads, ManyThatWaitForOneLevelHoldUpNoOtherAndKeepItsLoadAlive) {
  Slow slow;
  std::latch followers(50);
  std::latch other(1);
  WorldLoads loads;
  LoadTicket first = loads.Post(slow.Load("a"));
  std::vector<LoadTicket> tickets(50);
  for (LoadTicket& ticket : tickets) ticket = loads.Post(Quick("a", followers));
  slow.began.wait();
  first.reset();
  const LoadTicket others = loads.Post(Quick("b", other));
  other.wait();
  EXPECT_FALSE(followers.try_wait());
  slow.go = true;
  EXPECT_FALSE(slow.was_cancelled.get_future().get());
  followers.wait();
}

TEST(WorldLoads, OneThatNobodyWaitsForIsCancelledOrNeverBegun) {
  Slow slow;
  std::latch dropped(1);
  std::latch last(1);
  WorldLoads loads;
  LoadTicket first = loads.Post(slow.Load("a"));
  slow.began.wait();
  loads.Post(Quick("a", dropped));
  first.reset();
  EXPECT_TRUE(slow.was_cancelled.get_future().get());
  const LoadTicket ticket = loads.Post(Quick("a", last));
  last.wait();
  EXPECT_FALSE(dropped.try_wait());
}

TEST(WorldLoads, StoppingCancelsWhatRuns) {
  Slow slow;
  WorldLoads loads;
  const LoadTicket ticket = loads.Post(slow.Load(""));
  slow.began.wait();
  loads.Stop();
  EXPECT_TRUE(slow.was_cancelled.get_future().get());
}

}  // namespace
}  // namespace odeon::hosting
