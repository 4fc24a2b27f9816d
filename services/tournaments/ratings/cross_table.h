#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "odeon/services/tournaments/ratings/evidence.h"

namespace odeon::ratings {

// What each player has scored against each other. A value.
class CrossTable {
 public:
  struct Cell {
    int64_t games = 0;
    double score = 0;
  };

  // One side of a game, since both may have forfeited it.
  void Add(int player, int opponent, double score) { Add(player, opponent, Cell{1, score}); }
  // One side of several.
  void Add(int player, int opponent, const Cell& more);

  // By opponent. Empty for a player that it has not heard of.
  const std::map<int, Cell>& Row(int player) const;

  // `points` has every player's. An opponent counts once for each game.
  double Buchholz(int player, std::span<const double> points) const;
  double SonnebornBerger(int player, std::span<const double> points) const;

 private:
  std::vector<std::map<int, Cell>> rows_;
};

}  // namespace odeon::ratings
