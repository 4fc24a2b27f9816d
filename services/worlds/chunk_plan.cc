#include "odeon/services/worlds/chunk_plan.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

#include "odeon/engine/nearest.h"
#include "odeon/services/worlds/ways.h"
#include "odeon/worlds/neighbours.h"

namespace odeon::hosting {
namespace {

constexpr uint32_t kLeastSide = 16;
constexpr uint32_t kUsualSide = 64;
constexpr uint32_t kMostSide = 256;
constexpr int32_t kUnsent = -1;

// From a cell to the nearest of those from `first` on that a chunk has, along one axis.
int64_t Gap(int at, int first, int side, int size, bool wraps) {
  const int last = std::min(first + side, size) - 1;
  if (at >= first && at <= last) return 0;
  const int direct = at < first ? first - at : at - last;
  return wraps ? std::min(direct, at < first ? at + size - last : first + size - at) : direct;
}

void PlanGrid(const World& level, std::optional<Place> centre, int64_t radius, ChunkPlan& plan) {
  const int side = plan.side;
  const auto gaps = [&](Place corner) {
    return std::pair(Gap(centre->x, corner.x, side, level.width(), level.parts().wraps),
                     Gap(centre->y, corner.y, side, level.height(), level.parts().wraps));
  };
  for (int y = 0; y < level.height(); y += side) {
    for (int x = 0; x < level.width(); x += side) {
      if (!centre || std::max(gaps({x, y}).first, gaps({x, y}).second) <= radius) {
        plan.corners.push_back({x, y});
      }
    }
  }
  if (centre) {
    std::ranges::stable_sort(plan.corners, {}, [&](Place corner) {
      const auto [across, down] = gaps(corner);
      return across * across + down * down;
    });
  }
  plan.chunks = static_cast<int>(plan.corners.size());

  const int columns = (level.width() + side - 1) / side;
  std::vector<int32_t> ranks(int64_t{columns} * ((level.height() + side - 1) / side), kUnsent);
  const auto rank_at = [&](Place at) -> int32_t& {
    return ranks[std::clamp(at.y, 0, level.height() - 1) / side * columns +
                 std::clamp(at.x, 0, level.width() - 1) / side];
  };
  for (int chunk = 0; chunk < plan.chunks; ++chunk) rank_at(plan.corners[chunk]) = chunk;
  const std::vector<WorldObject>& objects = level.parts().objects;
  for (int index = 0; index < std::ssize(objects); ++index) {
    const int32_t chunk = rank_at(objects[index].at);
    if (chunk != kUnsent) plan.objects.push_back({chunk, index});
  }
  std::ranges::sort(plan.objects);
}

// Those within `radius` hops, nearest first. With no bound, all others follow.
std::vector<int32_t> NodesRound(const World& level, int32_t centre, int64_t radius) {
  std::vector<int32_t> parents(level.parts().nodes.size(), Neighbours::kUnreached);
  std::vector<int32_t> order = Neighbours(level).Spread(centre, parents);
  std::vector<int32_t> hops(parents.size());
  for (const int32_t node : order) hops[node] = node == centre ? 0 : hops[parents[node]] + 1;
  std::erase_if(order, [&](int32_t node) { return hops[node] > radius; });
  for (int32_t node = 0; radius == INT64_MAX && node < std::ssize(parents); ++node) {
    if (parents[node] == Neighbours::kUnreached) order.push_back(node);
  }
  return order;
}

void PlanNetwork(const WorldParts& parts, const std::vector<int32_t>& order, ChunkPlan& plan) {
  std::vector<int32_t> chunks(parts.nodes.size(), kUnsent);
  for (const int32_t node : order) {
    chunks[node] = static_cast<int32_t>(plan.nodes.size()) / (plan.side * plan.side);
    plan.nodes.push_back({chunks[node], node});
  }
  plan.chunks = plan.nodes.back().chunk + 1;
  for (int index = 0; index < std::ssize(parts.edges); ++index) {
    const auto [early, late] =
        std::minmax(chunks[parts.edges[index].from], chunks[parts.edges[index].to]);
    if (early != kUnsent) plan.edges.push_back({late, index});
  }
  std::ranges::sort(plan.edges);
}

absl::StatusOr<std::vector<int32_t>> OrderOfNodes(const World& level, const std::string& around,
                                                  int64_t radius) {
  const WorldParts& parts = level.parts();
  if (around.empty()) {
    std::vector<int32_t> order(parts.nodes.size());
    std::iota(order.begin(), order.end(), 0);
    return order;
  }
  const auto centre = std::ranges::find(parts.nodes, around, &Node::id);
  if (centre == parts.nodes.end()) return absl::NotFoundError("there is no node " + Quoted(around));
  return NodesRound(level, static_cast<int32_t>(centre - parts.nodes.begin()), radius);
}

}  // namespace

absl::StatusOr<ChunkPlan> ChunkPlan::Of(const World& level, const v1::StreamWorldRequest& request) {
  const uint32_t side = request.chunk_size() == 0 ? kUsualSide : request.chunk_size();
  if (side < kLeastSide || side > kMostSide) {
    return absl::InvalidArgumentError(
        fmt::format("chunk_size must be from {} to {}", kLeastSide, kMostSide));
  }
  if (request.has_radius() && request.around().empty()) {
    return absl::InvalidArgumentError("a radius needs a place to be around");
  }
  const int64_t radius = request.has_radius() ? int64_t{request.radius()} : INT64_MAX;
  ChunkPlan plan{.side = static_cast<int>(side)};
  if (level.is_network()) {
    const auto order = OrderOfNodes(level, request.around(), radius);
    if (!order.ok()) return order.status();
    PlanNetwork(level.parts(), *order, plan);
    return plan;
  }
  std::optional<Place> centre;
  if (!request.around().empty()) {
    const absl::StatusOr<Place> place = ParsePlace(request.around());
    if (!place.ok()) return place.status();
    if (!level.area().Contains(*place)) {
      return absl::OutOfRangeError(fmt::format("{},{} is off the grid, which is {} by {}", place->x,
                                               place->y, level.width(), level.height()));
    }
    centre = *place;
  }
  PlanGrid(level, centre, radius, plan);
  return plan;
}

int64_t ChunkPlan::bytes() const {
  return static_cast<int64_t>(corners.size() * sizeof(Place) +
                              (objects.size() + nodes.size() + edges.size()) * sizeof(Member));
}

}  // namespace odeon::hosting
