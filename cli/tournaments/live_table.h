#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

#include "odeon/cli/output.h"
#include "odeon/v1/tournaments.pb.h"

namespace odeon::cli {

// Tells on standard error how a tournament is going: in a terminal as a table that is drawn over,
// and elsewhere in a line now and then. It borrows the output.
class LiveTable {
 public:
  explicit LiveTable(Output& output) : output_(output) {}

  void Show(const v1::Tournament& tournament);

 private:
  using Clock = std::chrono::steady_clock;

  struct Mark {
    Clock::time_point time;
    uint32_t games = 0;
  };

  std::string ProgressBar(const v1::Tournament& tournament);
  void Draw(const v1::Tournament& tournament);
  void Log(const v1::Tournament& tournament);

  Output& output_;
  std::optional<Mark> start_;  // Of the time in which it has been running.
  Clock::time_point next_line_;
  v1::Stage logged_stage_ = v1::STAGE_UNSPECIFIED;
};

}  // namespace odeon::cli
