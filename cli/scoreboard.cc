#include "odeon/cli/scoreboard.h"

#include <fmt/core.h>

#include <algorithm>

#include "odeon/cli/layout.h"

namespace odeon::cli {

Scoreboard::Scoreboard(const std::vector<std::string>& labels) {
  for (const std::string& label : labels) seats_.push_back({.label = label});
}

void Scoreboard::Add(const MatchResult& result) {
  ++matches_;
  steps_ += result.steps;
  if (result.end == MatchEnd::kAborted || result.returns.size() != seats_.size()) {
    if (aborted_++ == 0) first_abort_ = result.id + ": " + result.reason;
    return;
  }
  const double best = std::ranges::max(result.returns);
  const bool shared = std::ranges::count(result.returns, best) > 1;
  for (size_t seat = 0; seat < seats_.size(); ++seat) {
    seats_[seat].returns += result.returns[seat];
    if (result.returns[seat] == best) ++(shared ? seats_[seat].draws : seats_[seat].wins);
  }
}

std::string Scoreboard::Text(double seconds) const {
  std::string totals = fmt::format("{}, {}, {:.2f} s\n", Counted(matches_, "match", "matches"),
                                   Counted(steps_, "step", "steps"), seconds);
  const uint64_t scored = matches_ - aborted_;
  if (scored == 0) return totals;
  Table table = {{"SEAT", "BOT", "MEAN RETURN", "WINS", "DRAWS", "LOSSES"}};
  for (const Seat& seat : seats_) {
    table.push_back({std::to_string(table.size() - 1), seat.label,
                     fmt::format("{:+.3f}", seat.returns / static_cast<double>(scored)),
                     Grouped(seat.wins), Grouped(seat.draws),
                     Grouped(scored - seat.wins - seat.draws)});
  }
  if (seats_.size() == 1) {
    for (std::vector<std::string>& row : table) row.resize(3);
  }
  return Aligned(table) + "\n" + totals;
}

absl::Status Scoreboard::Aborts() const {
  if (aborted_ == 0) return absl::OkStatus();
  return absl::AbortedError(fmt::format("{} aborted, {}{}",
                                        Counted(aborted_, "match was", "matches were"),
                                        aborted_ == 1 ? "" : "first ", first_abort_));
}

}  // namespace odeon::cli
