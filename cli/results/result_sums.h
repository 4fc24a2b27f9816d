#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "odeon/cli/results/results_file.h"
#include "odeon/services/tournaments/ratings/bradley_terry.h"
#include "odeon/services/tournaments/ratings/cross_table.h"
#include "odeon/services/tournaments/ratings/evidence.h"

namespace odeon::cli {

struct RatedPlayer {
  std::string name;
  int64_t games = 0;  // Without byes.
  double points = 0;
  double buchholz = 0;
  double sonneborn_berger = 0;
  ratings::Rating rating;
};

// Sums the games of a file, and rates their players.
class ResultSums {
 public:
  // With `paired`, each game is one observation with the next in which its players have the other
  // colours.
  explicit ResultSums(bool paired) : paired_(paired) {}

  void Add(const ListedGame& game);

  // Those that have found no such game so far. Each is then an observation by itself.
  uint64_t unpaired() const { return unpaired_; }
  // In the order in which they first appeared.
  std::vector<RatedPlayer> Rate(double prior) &&;

 private:
  // White's scores in games that wait for the other half of their pair, oldest first.
  struct Waiting {
    std::vector<double> scores;
    size_t taken = 0;
  };

  int NumberOf(std::string_view name);
  void Pair(const ratings::Meeting& game);

  const bool paired_;
  std::vector<RatedPlayer> players_;
  absl::flat_hash_map<std::string, int> numbers_;
  ratings::Evidence evidence_;
  ratings::CrossTable forfeits_;
  absl::flat_hash_map<std::pair<int, int>, Waiting> waiting_;  // By white and black.
  uint64_t unpaired_ = 0;
};

}  // namespace odeon::cli
