#include "odeon/worlds/generators/network.h"

#include <algorithm>
#include <numeric>
#include <string>
#include <utility>

#include "odeon/worlds/checkpoint.h"
#include "odeon/worlds/generators/sizes.h"

namespace odeon {
namespace {

// Each node lies somewhere near the corner of its own square of a lattice.
constexpr int kSquare = 100;
constexpr int kScatter = 50;

using Pair = std::pair<int32_t, int32_t>;

// Rounded up.
int SquareRoot(int number) {
  int root = number;
  while (root > 1 && root > number / root) root = (root + number / root) / 2;
  return root * root < number ? root + 1 : root;
}

// The sides of the lattice and one diagonal of each square, in random order.
std::vector<Pair> NeighbouringPairs(int nodes, int columns, Random& random,
                                    Checkpoint& checkpoint) {
  std::vector<Pair> pairs;
  const auto add = [&](int from, int to) {
    if (to >= nodes) return;
    pairs.emplace_back(from, to);
    std::swap(pairs.back(), pairs[random.Below(pairs.size())]);
  };
  for (int node = 0; node < nodes; ++node) {
    checkpoint.Pass();
    add(node, node + columns);
    if ((node + 1) % columns == 0) continue;
    add(node, node + 1);
    const int rising = static_cast<int>(random.Below(2));
    add(node + rising, node + columns + 1 - rising);
  }
  return pairs;
}

class Components {
 public:
  explicit Components(int nodes) : parents_(nodes) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  // False if they were joined already.
  bool Join(Pair pair) {
    const int32_t first = RootOf(pair.first);
    const int32_t second = RootOf(pair.second);
    parents_[std::max(first, second)] = std::min(first, second);
    return first != second;
  }

 private:
  int32_t RootOf(int32_t node) {
    while (parents_[node] != node) {
      parents_[node] = parents_[parents_[node]];
      node = parents_[node];
    }
    return node;
  }

  std::vector<int32_t> parents_;
};

}  // namespace

WorldParts Network(const NetworkOptions& options, Random& random, const Cancelled& cancelled) {
  if (options.nodes < 1 || options.nodes > World::kMaxNodes) {
    throw WorldError("a network has from 1 to 1,000,000 nodes");
  }
  Checkpoint checkpoint(cancelled);
  const int columns = SquareRoot(options.nodes);
  WorldParts network{.shape = World::Shape::kNetwork};
  network.nodes.reserve(options.nodes);
  std::vector<Place> places(options.nodes);
  for (int node = 0; node < options.nodes; ++node) {
    checkpoint.Pass();
    Place& at = places[node];
    at.x = node % columns * kSquare + static_cast<int>(random.Below(kScatter));
    at.y = node / columns * kSquare + static_cast<int>(random.Below(kScatter));
    network.nodes.push_back(
        {std::to_string(node), {{"x", std::to_string(at.x)}, {"y", std::to_string(at.y)}}});
  }
  Components components(options.nodes);
  for (const Pair& pair : NeighbouringPairs(options.nodes, columns, random, checkpoint)) {
    checkpoint.Pass();
    if (!components.Join(pair) && !Happens(random, options.links)) continue;
    const Place apart = places[pair.first] - places[pair.second];
    const int distance = SquareRoot(apart.x * apart.x + apart.y * apart.y);
    network.edges.push_back({.from = pair.first,
                             .to = pair.second,
                             .properties = {{"distance", std::to_string(distance)}}});
  }
  return network;
}

}  // namespace odeon
