#include "odeon/worlds/render/network_layout.h"

#include <absl/strings/match.h>
#include <absl/strings/numbers.h>

#include <algorithm>
#include <numbers>
#include <optional>

#include "odeon/worlds/neighbours.h"

namespace odeon::render {
namespace {

// Relaxing takes the square of this.
constexpr size_t kMostRelaxedNodes = 600;
constexpr double kGoldenAngle = 2 * std::numbers::pi / (1 + std::numbers::phi);

Point Towards(double angle) { return {std::cos(angle), std::sin(angle)}; }

std::optional<double> NumberOf(const Node& node, const char* name) {
  for (const auto& [key, text] : node.properties) {
    double number = 0;
    if (absl::EqualsIgnoreCase(key, name) && absl::SimpleAtod(text, &number) &&
        std::abs(number) < 1e15) {
      return number;
    }
  }
  return std::nullopt;
}

std::optional<Point> CoordinatesOf(const Node& node) {
  if (const auto x = NumberOf(node, "x"), y = NumberOf(node, "y"); x && y) return Point{*x, *y};
  const auto east = NumberOf(node, "longitude");
  const auto north = NumberOf(node, "latitude");
  return east && north ? std::optional(Point{*east, -*north}) : std::nullopt;
}

// A node without coordinates goes near the middle of its neighbours. Nothing if few nodes have any,
// or all have the same.
std::optional<std::vector<Point>> ByCoordinates(const World& network,
                                                const Neighbours& neighbours) {
  const std::vector<Node>& nodes = network.parts().nodes;
  std::vector<std::optional<Point>> known(nodes.size());
  std::ranges::transform(nodes, known.begin(), CoordinatesOf);
  const auto given = std::ranges::count_if(known, [](const auto& at) { return at.has_value(); });
  if (2 * given <= std::ssize(nodes)) return std::nullopt;
  Point centre;
  for (const auto& at : known) centre = centre + at.value_or(Point{}) * (1.0 / given);
  double spread = 0;
  for (const auto& at : known) spread += (at.value_or(centre) - centre).length() / given;
  if (spread <= 1e-9 * centre.length()) return std::nullopt;

  std::vector<Point> points(nodes.size());
  for (int32_t node = 0; node < std::ssize(nodes); ++node) {
    if (!known[node]) {
      Point sum;
      int count = 0;
      for (const int32_t other : neighbours.Of(node)) {
        sum = sum + known[other].value_or(Point{});
        count += known[other] ? 1 : 0;
      }
      known[node] =
          (count > 0 ? sum * (1.0 / count) : centre) + Towards(node * kGoldenAngle) * (spread / 10);
    }
    points[node] = *known[node];
  }
  return points;
}

// Rings by hops from each component's first node. Every branch gets an angle in proportion to its
// size.
std::vector<Point> InRings(size_t nodes, const Neighbours& neighbours) {
  std::vector<int32_t> parents(nodes, Neighbours::kUnreached);
  std::vector<int32_t> sizes(nodes, 1);
  std::vector<int32_t> rings(nodes);
  std::vector<int32_t> next_slots(nodes);
  std::vector<Point> points(nodes);
  int32_t slots_taken = 0;
  for (int32_t root = 0; root < std::ssize(parents); ++root) {
    if (parents[root] != Neighbours::kUnreached) continue;
    const std::vector<int32_t> order = neighbours.Spread(root, parents);
    for (size_t i = order.size() - 1; i > 0; --i) sizes[parents[order[i]]] += sizes[order[i]];
    for (const int32_t node : order) {
      int32_t& slot = node == root ? slots_taken : next_slots[parents[node]];
      rings[node] = node == root ? (order.size() == nodes ? 0 : 1) : rings[parents[node]] + 1;
      const double turn = (slot + sizes[node] / 2.0) / static_cast<double>(nodes);
      points[node] = Towards(2 * std::numbers::pi * turn) * rings[node];
      next_slots[node] = slot;
      slot += sizes[node];
    }
  }
  return points;
}

// Nodes repel each other, edges pull, and a pull to the middle keeps the components together.
void Relax(const Neighbours& neighbours, std::vector<Point>& points) {
  constexpr int kRounds = 300;
  for (int round = 0; round < kRounds; ++round) {
    const double longest_move = 1.0 - 1.0 * round / kRounds;
    for (int32_t node = 0; node < std::ssize(points); ++node) {
      Point force = points[node] * -0.25 + Towards(node * kGoldenAngle) * 0.01;
      for (const Point other : points) {
        const Point apart = points[node] - other;
        force = force + apart * (1 / (apart.x * apart.x + apart.y * apart.y + 0.01));
      }
      for (const int32_t other : neighbours.Of(node)) {
        const Point apart = points[other] - points[node];
        force = force + apart * apart.length();
      }
      points[node] = points[node] + force * std::min(0.2, longest_move / (force.length() + 1e-9));
    }
  }
}

}  // namespace

std::vector<Point> LayOut(const World& network) {
  const Neighbours neighbours(network);
  if (auto points = ByCoordinates(network, neighbours)) return *std::move(points);
  std::vector<Point> points = InRings(network.parts().nodes.size(), neighbours);
  if (points.size() <= kMostRelaxedNodes) Relax(neighbours, points);
  return points;
}

}  // namespace odeon::render
