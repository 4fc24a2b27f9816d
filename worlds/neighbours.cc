#include "odeon/worlds/neighbours.h"

#include <numeric>

#include "odeon/worlds/checkpoint.h"

namespace odeon {

Neighbours::Neighbours(const World& world) : starts_(world.parts().nodes.size() + 1) {
  const std::vector<Edge>& edges = world.parts().edges;
  for (const Edge& edge : edges) {
    if (edge.from == edge.to) continue;
    ++starts_[edge.from + 1];
    ++starts_[edge.to + 1];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  all_.resize(starts_.back());
  std::vector<size_t> next = starts_;
  for (const Edge& edge : edges) {
    if (edge.from == edge.to) continue;
    all_[next[edge.from]++] = edge.to;
    all_[next[edge.to]++] = edge.from;
  }
}

std::vector<int32_t> Neighbours::Spread(int32_t start, std::vector<int32_t>& parents,
                                        const Cancelled& cancelled) const {
  Checkpoint checkpoint(cancelled);
  std::vector<int32_t> reached = {start};
  parents[start] = start;
  for (size_t done = 0; done < reached.size(); ++done) {
    checkpoint.Pass();
    const int32_t node = reached[done];
    for (const int32_t next : Of(node)) {
      if (parents[next] != kUnreached) continue;
      parents[next] = node;
      reached.push_back(next);
    }
  }
  return reached;
}

}  // namespace odeon
