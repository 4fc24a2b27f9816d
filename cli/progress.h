#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

#include "odeon/cli/output.h"

namespace odeon::cli {

// "40 s", "12 min" or "3 h".
std::string RoughTime(double seconds);

// Tells on standard error how long work is going. Short work stays silent.
class Progress {
 public:
  // `things` is what is counted, as in "matches".
  Progress(Output& output, std::string things, std::optional<uint64_t> total = std::nullopt);

  // Costs a reading of the clock.
  void Update(uint64_t done);
  // Since it was made.
  double seconds() const;

 private:
  using Clock = std::chrono::steady_clock;

  Output& output_;
  std::string things_;
  std::optional<uint64_t> total_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point next_note_;
};

}  // namespace odeon::cli
