#pragma once

#include <cstdint>
#include <span>

namespace odeon::ratings {

// Games between two players, who are numbered from 0.
struct Meeting {
  int first = 0;
  int second = 0;
  int64_t games = 0;
  double score = 0;  // The first's: 1 for a win, and a half for a draw.
};

// Results, summed so that their size depends on who has met and not on how often. A value.
class Evidence {
 public:
  // Meetings that may depend on each other, and on no others: a pair of games with swapped seats,
  // all games at one table, or all on one seed. Two players may stand in it more than once.
  void Add(std::span<const Meeting> observation);
};

}  // namespace odeon::ratings
