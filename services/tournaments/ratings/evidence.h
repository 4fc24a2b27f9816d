#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <map>
#include <span>
#include <utility>
#include <vector>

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
  // Sums over the observations of two players alone. The score is that of the lower number.
  struct Duel {
    double observations = 0;
    double games = 0;
    double score = 0;
    double games_squared = 0;
    double games_by_score = 0;
    double score_squared = 0;
  };
  // Sums over those of one set of three or more. Both lists are square, and go row by row.
  struct Circle {
    double observations = 0;
    std::vector<double> scores;  // The row's, against the column.
    // Of two players' margins. A margin is the score in one observation, less half its games.
    std::vector<double> products;
  };
  // Both are keyed by their players, rising.
  using Duels = absl::flat_hash_map<std::pair<int, int>, Duel>;
  using Circles = std::map<std::vector<int>, Circle>;

  // Meetings that may depend on each other, and on no others: a pair of games with swapped seats,
  // all games at one table, or all on one seed. Two players may stand in it more than once.
  void Add(std::span<const Meeting> observation);

  const Duels& duels() const { return duels_; }
  const Circles& circles() const { return circles_; }

 private:
  void AddCircle(std::span<const Meeting> observation);

  Duels duels_;
  Circles circles_;
};

}  // namespace odeon::ratings
