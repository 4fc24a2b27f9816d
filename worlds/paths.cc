#include "odeon/worlds/paths.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <numbers>
#include <queue>

#include "odeon/worlds/checkpoint.h"
#include "odeon/worlds/neighbours.h"

namespace odeon {
namespace {

// No fraction with a smaller denominator lies between their ratio and the square root of 2, so they
// order any two paths as real numbers would.
constexpr int64_t kStraight = 225'058'681;
constexpr int64_t kDiagonal = 318'281'039;
static_assert(kDiagonal * kDiagonal + 1 == 2 * kStraight * kStraight);
static_assert(kStraight > 2 * World::kMaxCells);

constexpr int kStraightSteps = 4;
constexpr std::array<Place, 8> kSteps = {
    {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

// A* that keeps one byte for each cell. Costs live in the frontier alone, where a cell may stand
// more than once: the estimate is consistent, so its first turn is its cheapest.
class GridSearch {
 public:
  GridSearch(const World& world, Place goal, bool diagonal)
      : world_(world),
        goal_(goal),
        diagonal_(diagonal),
        arrivals_(world.parts().tiles.size(), kNotYet) {}

  std::optional<Path> From(Place start, const Cancelled& cancelled) {
    Checkpoint checkpoint(cancelled);
    frontier_.push({Estimate(start), 0, IndexOf(start), 0});
    while (!frontier_.empty()) {
      checkpoint.Pass();
      const Visit visit = frontier_.top();
      frontier_.pop();
      if (arrivals_[visit.cell] != kNotYet) continue;
      arrivals_[visit.cell] = visit.step;
      const Place at{visit.cell % world_.width(), visit.cell / world_.width()};
      if (at == goal_) return TraceBack(start);
      Expand(at, visit.cost);
    }
    return std::nullopt;
  }

 private:
  static constexpr uint8_t kNotYet = 255;

  struct Visit {
    int64_t total;
    int64_t cost;
    int32_t cell;
    uint8_t step;

    // Of equal totals the farthest along goes first, which crosses open ground in a line.
    bool operator<(const Visit& other) const {
      if (total != other.total) return total > other.total;
      return cost != other.cost ? cost < other.cost : cell > other.cell;
    }
  };

  int32_t IndexOf(Place at) const { return at.y * world_.width() + at.x; }
  Place Wrapped(Place at) const { return world_.parts().wraps ? world_.area().Wrap(at) : at; }
  bool IsFloor(Place at) const { return world_.At(Wrapped(at)) == kFloor; }

  int64_t Estimate(Place at) const {
    int across = std::abs(at.x - goal_.x);
    int down = std::abs(at.y - goal_.y);
    if (world_.parts().wraps) {
      across = std::min(across, world_.width() - across);
      down = std::min(down, world_.height() - down);
    }
    const int diagonals = diagonal_ ? std::min(across, down) : 0;
    return diagonals * kDiagonal + (across + down - 2 * diagonals) * kStraight;
  }

  void Expand(Place at, int64_t cost) {
    for (int step = 0; step < (diagonal_ ? std::ssize(kSteps) : kStraightSteps); ++step) {
      const Place by = kSteps[step];
      const Place to = Wrapped(at + by);
      if (world_.At(to) != kFloor || arrivals_[IndexOf(to)] != kNotYet) continue;
      const bool straight = step < kStraightSteps;
      if (!straight && !(IsFloor(at + Place{by.x, 0}) && IsFloor(at + Place{0, by.y}))) continue;
      const int64_t then = cost + (straight ? kStraight : kDiagonal);
      frontier_.push({then + Estimate(to), then, IndexOf(to), static_cast<uint8_t>(step)});
    }
  }

  Path TraceBack(Place start) const {
    Path path{.places = {goal_}};
    int diagonals = 0;
    while (path.places.back() != start) {
      const int step = arrivals_[IndexOf(path.places.back())];
      diagonals += step < kStraightSteps ? 0 : 1;
      path.places.push_back(Wrapped(path.places.back() - kSteps[step]));
    }
    std::ranges::reverse(path.places);
    path.length = static_cast<double>(std::ssize(path.places) - 1 - diagonals) +
                  diagonals * std::numbers::sqrt2;
    return path;
  }

  const World& world_;
  const Place goal_;
  const bool diagonal_;
  std::vector<uint8_t> arrivals_;  // The step by which each cell was reached.
  std::priority_queue<Visit> frontier_;
};

void CheckEnd(const World& world, Place at) {
  if (!world.area().Contains(at)) {
    throw WorldError(fmt::format("{},{} is off the grid, which runs from 0,0 to {},{}", at.x, at.y,
                                 world.width() - 1, world.height() - 1));
  }
  if (world.At(at) != kFloor) {
    throw WorldError(
        fmt::format("{},{} is a wall, or other ground that cannot be passed", at.x, at.y));
  }
}

int32_t NodeCalled(const World& world, std::string_view id) {
  const std::vector<Node>& nodes = world.parts().nodes;
  const auto found = std::ranges::find(nodes, id, &Node::id);
  if (found == nodes.end()) throw WorldError(fmt::format("the network has no node \"{}\"", id));
  return static_cast<int32_t>(found - nodes.begin());
}

}  // namespace

std::optional<Path> FindPath(const World& world, Place from, Place to, bool diagonal,
                             const Cancelled& cancelled) {
  const World::Shape shape = world.parts().shape;
  if (world.is_network()) throw WorldError("a network has no cells: give the ids of two nodes");
  if (shape != World::Shape::kOrthogonal && shape != World::Shape::kIsometric) {
    throw WorldError(fmt::format(
        "paths are found on orthogonal and isometric grids, and this one is {}", NameOf(shape)));
  }
  CheckEnd(world, from);
  CheckEnd(world, to);
  return GridSearch(world, to, diagonal).From(from, cancelled);
}

std::optional<Path> FindPath(const World& world, std::string_view from_id, std::string_view to_id,
                             const Cancelled& cancelled) {
  if (!world.is_network()) throw WorldError("a grid has no nodes: give two places, as X,Y");
  const int32_t from = NodeCalled(world, from_id);
  const int32_t to = NodeCalled(world, to_id);
  std::vector<int32_t> towards_goal(world.parts().nodes.size(), Neighbours::kUnreached);
  Neighbours(world).Spread(to, towards_goal, cancelled);
  if (towards_goal[from] == Neighbours::kUnreached) return std::nullopt;
  Path path{.nodes = {from}};
  while (path.nodes.back() != to) path.nodes.push_back(towards_goal[path.nodes.back()]);
  path.length = static_cast<double>(path.nodes.size() - 1);
  return path;
}

}  // namespace odeon
