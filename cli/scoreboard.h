#pragma once

#include <odeon/client.h>

#include <cstdint>
#include <string>
#include <vector>

namespace odeon::cli {

// The totals of a run of matches, seat by seat. A seat wins with the only highest return, and draws
// with a shared one; a lone seat does neither. Aborted matches count for nobody.
class Scoreboard {
 public:
  explicit Scoreboard(const std::vector<std::string>& labels);

  void Add(const MatchResult& result);

  uint64_t matches() const { return matches_; }
  std::string Text(double seconds) const;
  // An error if any match was aborted.
  absl::Status Aborts() const;

 private:
  struct Seat {
    std::string label;
    uint64_t wins = 0;
    uint64_t draws = 0;
    double returns = 0;
  };

  std::vector<Seat> seats_;
  uint64_t matches_ = 0;
  uint64_t steps_ = 0;
  uint64_t aborted_ = 0;
  std::string first_abort_;
};

}  // namespace odeon::cli
