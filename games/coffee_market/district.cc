#include "odeon/games/coffee_market/district.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "odeon/worlds/neighbours.h"

namespace odeon::coffee_market {
namespace {

// Ids and names are sent to every seat, and a file may make them as long as it likes.
std::string Shortened(std::string_view text) {
  size_t size = std::min<size_t>(text.size(), 100);
  const auto is_within_a_letter = [](char byte) { return (static_cast<uint8_t>(byte) >> 6U) == 2; };
  while (size > 0 && size < text.size() && is_within_a_letter(text[size])) --size;
  return std::string(text.substr(0, size));
}

}  // namespace

World DistrictOf(const World& network, int most_towns, const Cancelled& cancelled) {
  const std::vector<Node>& nodes = network.parts().nodes;
  const Neighbours neighbours(network);
  std::vector<int32_t> parents(nodes.size(), Neighbours::kUnreached);
  std::vector<int32_t> towns;
  for (int32_t node = 0; node < std::ssize(nodes); ++node) {
    if (parents[node] != Neighbours::kUnreached) continue;
    std::vector<int32_t> component = neighbours.Spread(node, parents, cancelled);
    if (component.size() > towns.size()) towns = std::move(component);
  }
  towns.resize(std::min<size_t>(towns.size(), most_towns));

  WorldParts district{.shape = World::Shape::kNetwork};
  for (int32_t town = 0; town < std::ssize(towns); ++town) {
    Node& node = district.nodes.emplace_back(nodes[towns[town]]);
    node.id = Shortened(node.id);
    for (auto& [name, value] : node.properties) value = Shortened(value);
    const std::span<const int32_t> near = neighbours.Of(towns[town]);
    for (int32_t other = 0; other < town; ++other) {
      if (std::ranges::find(near, towns[other]) != near.end())
        district.edges.push_back({other, town});
    }
  }
  district.title = towns.size() == nodes.size()
                       ? "the whole network"
                       : fmt::format("{} of the network's {} nodes, nearest to \"{}\"",
                                     towns.size(), nodes.size(), district.nodes[0].id);
  return World(std::move(district));
}

}  // namespace odeon::coffee_market
