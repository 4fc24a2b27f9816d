#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include "odeon/engine/belief.h"
#include "odeon/engine/playout.h"

namespace odeon {

struct SearchOptions {
  double exploration = 0.7;  // For returns scaled from 0 to 1.
  int depth = 1000;          // The most random steps after leaving the tree.
  bool heuristic = false;    // Whether the game's judges a simulation that stops early.
};

// Monte Carlo tree search for one decision. It borrows the game and the belief.
//
// Each simulation starts from a new sample. A node belongs to one seat and is found by what that
// seat sees, so no seat in the search acts on another's secret, and seats that move at once choose
// apart. Where there is neither chance nor a secret, results that are certain are proved.
class TreeSearch {
 public:
  struct Verdict {
    Move move;
    double value = 0;  // The seat's expected return.
  };

  // The seat is to act in the belief's states.
  TreeSearch(const Game& game, const Belief& belief, int seat, const SearchOptions& options,
             FastChance chance);

  void Simulate();
  // No more simulations could change the verdict.
  bool settled() const;
  Verdict Best() const;

 private:
  static constexpr int32_t kUnproved = -1;

  struct Edge {
    Move move;
    double total = 0;
    uint32_t visits = 0;
    int32_t proof = kUnproved;  // Where each seat's certain return lies in `proofs_`.
  };
  struct Node {
    int seat = 0;
    uint32_t visits = 0;
    int32_t proof = kUnproved;
    std::vector<Edge> edges;
  };
  struct Visit {
    Node* node;
    Edge* edge;
    int step;
    bool alone;  // No other seat acted in that step.
  };

  Node NewNode(int seat);
  Node* NodeOf(int seat);
  uint64_t KeyOf(const State& state, int seat) const;
  std::optional<int> SoleMover(const State& state) const;
  int32_t KnownProof(const State& state);
  void Prove(Node& node) const;
  void FindMovers(bool at_root);
  Edge& Select(Node& node) const;
  double ValueOf(const Node& node, const Edge& edge) const;
  bool IsLost(const Node& node, const Edge& edge) const;
  bool Descend();
  void Judge();

  const Game& game_;
  const Belief& belief_;
  const SearchOptions options_;
  const bool has_secrets_;
  const bool can_prove_;
  FastChance chance_;
  RandomPlayer player_;

  Node root_;
  std::unordered_map<uint64_t, Node> nodes_;
  size_t edges_ = 0;
  std::vector<double> proofs_;
  std::map<std::vector<int32_t>, int32_t> proofs_by_returns_;
  // The least and the greatest return so far, by which values are scaled.
  double least_;
  double most_;

  // Of the simulation under way.
  State state_;
  State trial_;
  std::vector<Visit> path_;
  std::vector<int> movers_;
  std::vector<Move> legal_;
  std::vector<SeatMove> moves_;
  std::vector<double> returns_;
};

}  // namespace odeon
