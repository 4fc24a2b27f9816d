#include "odeon/services/tournaments/pairing/matching/matching.h"

#include <lemon/matching.h>
#include <lemon/smart_graph.h>

#include <limits>

namespace odeon::pairing {
namespace {

using Graph = lemon::SmartGraph;

static_assert(std::numeric_limits<Cost>::is_integer, "LEMON is exact only for integers");

// A map as LEMON reads one.
struct Weights {
  using Key = Graph::Edge;
  using Value = Cost;

  Value operator[](Key edge) const { return -edges[Graph::id(edge)].cost; }

  const std::vector<Edge>& edges;
};

}  // namespace

std::optional<std::vector<Edge>> CheapestMatching(int nodes, const std::vector<Edge>& edges) {
  Graph graph;
  graph.reserveEdge(static_cast<int>(edges.size()));
  for (int node = 0; node < nodes; ++node) graph.addNode();
  for (const Edge& edge : edges) {
    graph.addEdge(Graph::nodeFromId(edge.a), Graph::nodeFromId(edge.b));
  }
  const Weights weights{edges};
  lemon::MaxWeightedPerfectMatching<Graph, Weights> matching(graph, weights);
  if (!matching.run()) return std::nullopt;

  std::vector<Edge> chosen;
  for (int id = 0; id < graph.edgeNum(); ++id) {
    if (matching.matching(Graph::edgeFromId(id))) chosen.push_back(edges[id]);
  }
  return chosen;
}

}  // namespace odeon::pairing
