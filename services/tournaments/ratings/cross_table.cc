#include "odeon/services/tournaments/ratings/cross_table.h"

namespace odeon::ratings {

void CrossTable::Add(int player, int opponent, const Cell& more) {
  if (player >= std::ssize(rows_)) rows_.resize(player + 1);
  Cell& cell = rows_[player][opponent];
  cell.games += more.games;
  cell.score += more.score;
}

const std::map<int, CrossTable::Cell>& CrossTable::Row(int player) const {
  static const std::map<int, Cell> none;
  return player < std::ssize(rows_) ? rows_[player] : none;
}

double CrossTable::Buchholz(int player, std::span<const double> points) const {
  double sum = 0;
  for (const auto& [opponent, cell] : Row(player)) {
    sum += static_cast<double>(cell.games) * points[opponent];
  }
  return sum;
}

double CrossTable::SonnebornBerger(int player, std::span<const double> points) const {
  double sum = 0;
  for (const auto& [opponent, cell] : Row(player)) sum += cell.score * points[opponent];
  return sum;
}

}  // namespace odeon::ratings
