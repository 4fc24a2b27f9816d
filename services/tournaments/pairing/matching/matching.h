#pragma once

#include <optional>
#include <vector>

namespace odeon::pairing {

// Wide enough to hold several criteria, each of which outweighs all that follow it.
using Cost = __int128_t;

struct Edge {
  int a = 0;
  int b = 0;
  Cost cost = 0;
};

// Edges that touch each of the nodes once, at the least cost in all, in their given order.
std::optional<std::vector<Edge>> CheapestMatching(int nodes, const std::vector<Edge>& edges);

}  // namespace odeon::pairing
