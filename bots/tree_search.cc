#include "odeon/bots/tree_search.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>
#include <tuple>
#include <utility>

#include "odeon/engine/information_state.h"
#include "odeon/engine/viewer.h"

namespace odeon {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
// Where moves are too many to list, a node has this many random ones.
constexpr int kCandidates = 48;
// About 100 MiB. Past it, simulations go on and the tree stays as it is.
constexpr size_t kMaxEdges = 4'000'000;

}  // namespace

TreeSearch::TreeSearch(const Game& game, const Belief& belief, int seat,
                       const SearchOptions& options, FastChance chance)
    : game_(game),
      belief_(belief),
      options_(options),
      has_secrets_(HasSecrets(game)),
      can_prove_(!has_secrets_ && !game.rules().has_chance && game.schema().flat() &&
                 game.schema().step_rule == StepRule::kWaitForAll),
      chance_(std::move(chance)),
      player_(game, chance_.Split()),
      least_(kInfinity),
      most_(-kInfinity),
      returns_(game.schema().seats()) {
  belief_.Draw(state_, chance_);
  root_ = NewNode(seat);
  if (root_.edges.empty()) throw RuleError("the seat has no move in a state sampled from its view");
}

TreeSearch::Node TreeSearch::NewNode(int seat) {
  legal_.clear();
  if (game_.schema().flat()) game_.LegalMoves(state_, seat, legal_);
  for (int i = 0; !game_.schema().flat() && i < kCandidates; ++i) {
    const std::optional<Move> move = player_.Pick(state_, seat);
    if (move && std::ranges::find(legal_, *move) == legal_.end()) legal_.push_back(*move);
  }
  Node node{.seat = seat};
  node.edges.reserve(legal_.size());
  for (const Move move : legal_) {
    node.edges.push_back({move});
    std::swap(node.edges.back(), node.edges[chance_.Below(node.edges.size())]);
  }
  edges_ += legal_.size();
  return node;
}

// Both keys count the steps, so no path comes back to a node.
uint64_t TreeSearch::KeyOf(int seat) const {
  if (!has_secrets_) return game_.Digest(state_) + seat;
  InformationState known;
  known.Play({static_cast<uint64_t>(state_.steps())});
  Observation seen;
  Viewer(game_, seat).Look(state_, {}, seen);
  known.Observe(seen);
  return known.key() + seat;
}

TreeSearch::Node* TreeSearch::NodeOf(int seat) {
  if (state_.steps() == 0 && seat == root_.seat) return &root_;
  const uint64_t key = KeyOf(seat);
  if (const auto known = nodes_.find(key); known != nodes_.end()) return &known->second;
  return edges_ < kMaxEdges ? &nodes_.emplace(key, NewNode(seat)).first->second : nullptr;
}

// Where the first answer takes the step, the searcher takes its own, and any seat a later one.
void TreeSearch::FindMovers(bool at_root) {
  movers_.clear();
  for (int seat = 0; seat < game_.schema().seats(); ++seat) {
    if (game_.CanAct(state_, seat)) movers_.push_back(seat);
  }
  if (game_.schema().step_rule == StepRule::kFirstAnswer && movers_.size() > 1) {
    const int mover = at_root ? root_.seat : movers_[chance_.Below(movers_.size())];
    movers_.assign(1, mover);
  }
}

double TreeSearch::ValueOf(const Node& node, const Edge& edge) const {
  if (edge.proof != kUnproved) return proofs_[edge.proof + node.seat];
  return edge.total / std::max(edge.visits, 1U);
}

bool TreeSearch::IsLost(const Node& node, const Edge& edge) const {
  return edge.proof != kUnproved && ValueOf(node, edge) <= game_.schema().min_return;
}

TreeSearch::Edge& TreeSearch::Select(Node& node) const {
  if (node.proof != kUnproved) return *std::ranges::find(node.edges, node.proof, &Edge::proof);
  if (node.visits < node.edges.size()) return node.edges[node.visits];
  const double span = most_ > least_ ? most_ - least_ : 1;
  const double curiosity = options_.exploration * span * std::sqrt(std::log(node.visits));
  return *std::ranges::max_element(node.edges, {}, [&](const Edge& edge) {
    if (IsLost(node, edge)) return -kInfinity;
    return ValueOf(node, edge) + curiosity / std::sqrt(std::max(edge.visits, 1U));
  });
}

// Takes one step by the tree. False once the simulation has left it.
bool TreeSearch::Descend() {
  while (game_.EnterAwaitedWorld(state_, chance_)) {
  }
  FindMovers(/*at_root=*/state_.steps() == 0);
  bool stays = !movers_.empty();
  moves_.clear();
  for (const int seat : movers_) {
    Node* node = NodeOf(seat);
    Edge* edge = node != nullptr && !node->edges.empty() ? &Select(*node) : nullptr;
    // Under fog, states that look alike may number their beings otherwise.
    if (edge == nullptr || (has_secrets_ && !game_.IsLegal(state_, seat, edge->move))) {
      moves_.push_back({seat, player_.Pick(state_, seat).value()});
      stays = false;
      continue;
    }
    path_.push_back({node, edge, movers_.size() == 1});
    if (edge->proof != kUnproved) return false;
    moves_.push_back({seat, edge->move});
    stays = stays && edge->visits > 0;
  }
  if (!moves_.empty()) game_.Step(state_, moves_, chance_);
  return stays;
}

// Fills in what the simulation came to.
void TreeSearch::Judge() {
  Edge* last = path_.empty() ? nullptr : path_.back().edge;
  if (last != nullptr && last->proof != kUnproved) {
    std::copy_n(proofs_.begin() + last->proof, returns_.size(), returns_.begin());
    return;
  }
  const int left_tree_at = state_.steps();
  for (int step = 0; step < options_.depth && player_.Step(state_); ++step) {
  }
  const bool over = game_.PhaseOf(state_) == Phase::kFinished;
  for (int seat = 0; seat < std::ssize(returns_); ++seat) {
    const Actor actor = Actor::InSeat(seat);
    returns_[seat] = over || !options_.heuristic ? state_.Get(game_.returns(), actor)
                                                 : game_.rules().heuristic(state_, actor);
    if (!std::isfinite(returns_[seat])) throw RuleError("the heuristic gave no finite number");
  }
  if (can_prove_ && over && state_.steps() == left_tree_at && last != nullptr &&
      path_.back().alone && edges_ < kMaxEdges) {
    last->proof = static_cast<int32_t>(proofs_.size());
    proofs_.insert(proofs_.end(), returns_.begin(), returns_.end());
  }
}

// A node is proved by a move that gains the most there is, or once all its moves are.
void TreeSearch::Prove() {
  for (size_t depth = path_.size(); depth-- > 0 && path_[depth].edge->proof != kUnproved;) {
    Node& node = *path_[depth].node;
    const Edge* best = path_[depth].edge;
    if (ValueOf(node, *best) < game_.schema().max_return) {
      if (std::ranges::count(node.edges, kUnproved, &Edge::proof) > 0) return;
      best = &*std::ranges::max_element(node.edges, {}, [&](const Edge& edge) {
        return std::pair(ValueOf(node, edge), edge.total);
      });
    }
    node.proof = best->proof;
    if (depth > 0 && path_[depth - 1].alone) path_[depth - 1].edge->proof = node.proof;
  }
}

void TreeSearch::Simulate() {
  belief_.Draw(state_, chance_);
  path_.clear();
  while (Descend()) {
  }
  Judge();
  least_ = std::min(least_, std::ranges::min(returns_));
  most_ = std::max(most_, std::ranges::max(returns_));
  for (const auto& [node, edge, alone] : path_) {
    ++node->visits;
    ++edge->visits;
    edge->total += returns_[node->seat];
  }
  Prove();
}

bool TreeSearch::settled() const {
  return root_.proof != kUnproved || (root_.edges.size() == 1 && root_.visits > 0);
}

TreeSearch::Verdict TreeSearch::Best() const {
  const auto best = std::ranges::max_element(root_.edges, {}, [&](const Edge& edge) {
    return std::tuple(root_.proof != kUnproved && edge.proof == root_.proof, !IsLost(root_, edge),
                      edge.visits, ValueOf(root_, edge));
  });
  return {best->move, ValueOf(root_, *best)};
}

}  // namespace odeon
