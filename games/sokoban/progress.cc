#include "odeon/games/sokoban/progress.h"

#include <algorithm>
#include <cstdlib>

namespace odeon::sokoban {
namespace {

constexpr int kNever = -1;

// For each cell, the fewest pushes that bring a box from there to a goal, if it were the only box.
std::vector<int> PushesToAGoal(const World& level, std::vector<Place> reached) {
  std::vector<int> pushes(level.parts().tiles.size(), kNever);
  const auto of = [&](Place at) -> int& { return pushes[at.y * level.width() + at.x]; };
  for (const Place goal : reached) of(goal) = 0;
  for (size_t done = 0; done < reached.size(); ++done) {
    const Place to = reached[done];
    for (const Place step : kSteps) {
      const Place from = to + step;
      if (level.At(from) != kFloor || level.At(from + step) != kFloor || of(from) != kNever)
        continue;
      of(from) = of(to) + 1;
      reached.push_back(from);
    }
  }
  return pushes;
}

}  // namespace

double Progress(const World& level, const Pieces& pieces) {
  const std::vector<int> pushes = PushesToAGoal(level, pieces.goals);
  double work = 0;
  int walk = level.width() + level.height();
  for (const Place box : pieces.boxes) {
    const int left = pushes[box.y * level.width() + box.x];
    if (left == kNever) return 0;
    if (left == 0) continue;
    work += left + 1;
    walk = std::min(walk, std::abs(box.x - pieces.player.x) + std::abs(box.y - pieces.player.y));
  }
  // No walk outweighs a push, or the last push of a box would look like a loss.
  work += 1.0 * walk / (level.width() + level.height());
  return 0.9 / (1 + work / (4.0 * static_cast<double>(pieces.boxes.size())));
}

}  // namespace odeon::sokoban
