#include "odeon/bots/towards.h"

#include <algorithm>
#include <cstdlib>
#include <queue>
#include <set>
#include <tuple>
#include <vector>

#include "odeon/bots/compass.h"

namespace odeon {
namespace {

// A goal that is walled in would otherwise have the whole map searched.
constexpr size_t kMostCells = 100'000;

int Gap(int a, int b, int size, bool wraps) {
  const int straight = std::abs(a - b);
  return wraps ? std::min(straight, std::abs(size - straight)) : straight;
}

}  // namespace

Area BoundsOf(const View& view) {
  const auto edge = [&](const char* name) {
    return static_cast<int>(view.Get("scene", name).value_or(0));
  };
  return {edge("bounds_left"), edge("bounds_top"), edge("bounds_right"), edge("bounds_bottom")};
}

std::optional<Place> StepTowards(const View& view, Place from, std::span<const Place> goals,
                                 const WalkOptions& options) {
  const Area bounds = BoundsOf(view);
  std::vector<Place> open_goals(goals.begin(), goals.end());
  const auto steps_left = [&](Place at) {
    int least = INT32_MAX;
    for (const Place goal : open_goals) {
      least = std::min(least, Gap(at.x, goal.x, bounds.width(), options.wraps) +
                                  Gap(at.y, goal.y, bounds.height(), options.wraps));
    }
    return least;
  };
  const auto is_open = [&](Place at) {
    const Tile tile = view.TileAt(at).value_or(kUnseen);
    return bounds.Contains(at) && (tile == kFloor || tile == kUnseen) &&
           !(options.is_blocked && options.is_blocked(at));
  };

  std::erase_if(open_goals, [&](Place goal) { return goal != from && !is_open(goal); });
  if (open_goals.empty() || !bounds.Contains(from)) return std::nullopt;

  // A*. Each way is the least length that it could have, the steps left, its end and its first
  // step.
  using Way = std::tuple<int, int, int, int, size_t>;
  std::priority_queue<Way, std::vector<Way>, std::greater<>> ways;
  std::set<std::pair<int, int>> reached;
  ways.emplace(steps_left(from), steps_left(from), from.x, from.y, kCompass.size());
  while (!ways.empty() && reached.size() < kMostCells) {
    const auto [length, left, x, y, first] = ways.top();
    ways.pop();
    if (left == 0) {
      return first < kCompass.size() ? std::optional(kCompass.at(first)) : std::nullopt;
    }
    if (!reached.emplace(x, y).second) continue;
    for (size_t step = 0; step < kCompass.size(); ++step) {
      Place next = Place{x, y} + kCompass[step];
      if (options.wraps) next = bounds.Wrap(next);
      if (!is_open(next) || reached.contains({next.x, next.y})) continue;
      ways.emplace(length - left + 1 + steps_left(next), steps_left(next), next.x, next.y,
                   first < kCompass.size() ? first : step);
    }
  }
  return std::nullopt;
}

}  // namespace odeon
