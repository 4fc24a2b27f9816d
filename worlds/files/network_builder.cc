#include "odeon/worlds/files/network_builder.h"

#include <utility>

namespace odeon::world_files {

std::optional<int32_t> NetworkBuilder::Find(std::string_view id) const {
  const auto found = indexes_.find(absl::string_view(id.data(), id.size()));
  return found == indexes_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<int32_t> NetworkBuilder::AddNode(std::string_view id, Properties properties) {
  const auto index = static_cast<int32_t>(parts_.nodes.size());
  if (index == World::kMaxNodes) return std::nullopt;
  reading_.ChargeItem<Node>();
  reading_.ChargeItem<decltype(indexes_)::value_type>();
  indexes_.emplace(reading_.Keep(id), index);
  Settle(properties);
  parts_.nodes.push_back({reading_.Keep(id), std::move(properties)});
  return index;
}

void NetworkBuilder::AddEdge(Edge edge) {
  reading_.ChargeItem<Edge>();
  Settle(edge.properties);
  parts_.edges.push_back(std::move(edge));
}

}  // namespace odeon::world_files
