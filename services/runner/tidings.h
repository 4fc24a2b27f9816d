#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "odeon/log/v1/tournament_log.pb.h"

namespace odeon::hosting {

// What a runner tells those who arrange matches. Either may be empty. They are called on the
// runner's threads, one at a time, in the order of events and possibly before it has been handed
// out, and must not block.
struct Tidings {
  // The end of a match with an engagement has been committed, and this with it.
  std::function<void(int64_t tournament_id, log::v1::GameResult)> on_result;
  // A player has got a stream that takes its seats, or no longer has one.
  std::function<void(const std::string& player, bool present)> on_presence;
};

}  // namespace odeon::hosting
