#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "odeon/worlds/world.h"

namespace odeon {

// The nodes that an edge joins to each node of a network, whichever way the edge points.
class Neighbours {
 public:
  explicit Neighbours(const World& world);

  // In the order of the edges. Parallel edges repeat a node, and loops are left out.
  std::span<const int32_t> Of(int32_t node) const {
    return {all_.data() + starts_[node], all_.data() + starts_[node + 1]};
  }

  // The nodes that can be reached from `start`, nearest first. `parents` has an entry for each
  // node: only those that are kUnreached are entered, and get the node before them. `start` is its
  // own parent.
  static constexpr int32_t kUnreached = -1;
  std::vector<int32_t> Spread(int32_t start, std::vector<int32_t>& parents,
                              const Cancelled& cancelled = {}) const;

 private:
  std::vector<size_t> starts_;
  std::vector<int32_t> all_;
};

}  // namespace odeon
