#pragma once

#include <chrono>

namespace odeon::hosting {

using Micros = std::chrono::microseconds;
using Instant = std::chrono::time_point<std::chrono::steady_clock, Micros>;

// One moment, on both of a server's clocks.
struct Moment {
  Instant steady;      // For measuring.
  Instant match_time;  // For seats' clocks.
};

inline Instant SteadyNow() {
  return std::chrono::time_point_cast<Micros>(std::chrono::steady_clock::now());
}

inline int64_t UnixMillisNow() {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::milliseconds>(now).count();
}

}  // namespace odeon::hosting
