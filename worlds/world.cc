#include "odeon/worlds/world.h"

#include <fmt/format.h>
#include <sodium.h>

#include <algorithm>
#include <utility>

#include "odeon/worlds/encoding.h"

namespace odeon {
namespace {

void CheckGrid(const WorldParts& parts) {
  const int64_t cells = int64_t{parts.width} * parts.height;
  if (parts.width < 1 || parts.height < 1) throw WorldError("a grid needs at least one cell");
  if (cells > World::kMaxCells / std::max<int64_t>(std::ssize(parts.layers), 1)) {
    throw WorldError("the world is over the limit of 67,108,864 cells over all layers");
  }
  const auto fills_it = [&](const Layer& layer) { return std::ssize(layer.cells) == cells; };
  if (std::ssize(parts.tiles) != cells || !std::ranges::all_of(parts.layers, fills_it)) {
    throw WorldError("a grid and each of its layers need one value for each cell");
  }
  if (!parts.nodes.empty() || !parts.edges.empty()) throw WorldError("a grid has no nodes");
}

void CheckNetwork(const WorldParts& parts) {
  const int64_t nodes = std::ssize(parts.nodes);
  if (nodes < 1) throw WorldError("a network needs at least one node");
  if (nodes > World::kMaxNodes) throw WorldError("the world is over the limit of 1,000,000 nodes");
  if (parts.width != 0 || parts.height != 0 || !parts.tiles.empty() || !parts.layers.empty()) {
    throw WorldError("a network has no cells");
  }
  for (const Edge& edge : parts.edges) {
    if (std::min(edge.from, edge.to) < 0 || std::max(edge.from, edge.to) >= nodes) {
      throw WorldError("an edge names no node");
    }
  }
}

template <class Item>
int64_t OverheadOf(const std::vector<Item>& items) {
  int64_t bytes = std::ssize(items) * int64_t{sizeof(Item)};
  for (const Item& item : items) {
    bytes += std::ssize(item.properties) * int64_t{sizeof(Properties::value_type)};
  }
  return bytes;
}

}  // namespace

std::string_view PropertyOf(const Properties& properties, std::string_view name) {
  const auto found = std::ranges::find(properties, name, &Properties::value_type::first);
  return found == properties.end() ? std::string_view() : found->second;
}

std::string_view NameOf(WorldParts::Shape shape) {
  constexpr std::array kNames = {"orthogonal", "isometric", "staggered", "hexagonal", "network"};
  return kNames.at(static_cast<size_t>(shape));
}

World::World(WorldParts parts) : parts_(std::move(parts)) {
  is_network() ? CheckNetwork(parts_) : CheckGrid(parts_);
  passable_ = std::ranges::count(parts_.tiles, kFloor);
  bytes_ = int64_t{sizeof(World)} + OverheadOf(parts_.layers) + OverheadOf(parts_.objects) +
           OverheadOf(parts_.nodes) + OverheadOf(parts_.edges);
  // It picks the quickest way to hash that the processor has.
  [[maybe_unused]] static const int started = sodium_init();
  crypto_generichash_state hash;
  crypto_generichash_init(&hash, nullptr, 0, digest_.size());
  EncodeWorld(parts_, [&](std::string_view part) {
    crypto_generichash_update(&hash, reinterpret_cast<const uint8_t*>(part.data()), part.size());
    bytes_ += std::ssize(part);
  });
  crypto_generichash_final(&hash, digest_.data(), digest_.size());
}

std::string DigestText(const World::Digest& digest) {
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

}  // namespace odeon
