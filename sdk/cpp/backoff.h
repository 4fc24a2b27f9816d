#pragma once

#include <chrono>
#include <optional>
#include <stop_token>

namespace odeon::sdk {

using Instant = std::chrono::steady_clock::time_point;

inline Instant Now() { return std::chrono::steady_clock::now(); }

// When to try again. Pauses double, and vary so that clients who were dropped together do not come
// back together.
class Backoff {
 public:
  static constexpr std::chrono::milliseconds kFirstPause{20};
  static constexpr std::chrono::milliseconds kLongestPause{2000};

  explicit Backoff(std::chrono::milliseconds patience) : patience_(patience) {}

  // For an attempt that failed at `now`. Nothing once `patience` has passed since the first did.
  std::optional<Instant> Next(Instant now);
  // Sleeps until the next attempt. False if there is to be none.
  bool Wait(const std::stop_token& stop);
  // An attempt has succeeded.
  void Reset() { first_failure_.reset(); }

 private:
  std::chrono::milliseconds patience_;
  std::chrono::milliseconds pause_{};
  std::optional<Instant> first_failure_;
};

}  // namespace odeon::sdk
