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
// A node with at most this many moves tries each at once, for one that ends the game.
constexpr size_t kMostTriedAtOnce = 16;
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
  if (can_prove_ && node.edges.size() <= kMostTriedAtOnce && SoleMover(state_) == seat) {
    for (Edge& edge : node.edges) {
      SeatMove move{seat, edge.move};
      trial_ = state_;
      game_.Step(trial_, {&move, 1}, chance_);
      edge.proof = KnownProof(trial_);
    }
    Prove(node);
  }
  return node;
}

std::optional<int> TreeSearch::SoleMover(const State& state) const {
  std::optional<int> mover;
  for (int seat = 0; seat < game_.schema().seats(); ++seat) {
    if (game_.CanAct(state, seat) && std::exchange(mover, seat)) return std::nullopt;
  }
  return mover;
}

int32_t TreeSearch::KnownProof(const State& state) {
  if (const std::optional<int> mover = SoleMover(state)) {
    const auto known = nodes_.find(KeyOf(state, *mover));
    return known == nodes_.end() ? kUnproved : known->second.proof;
  }
  if (game_.PhaseOf(state) != Phase::kFinished) return kUnproved;
  const std::vector<int32_t> returns = game_.Returns(state);
  const auto [known, is_new] = proofs_by_returns_.try_emplace(returns, proofs_.size());
  if (is_new) proofs_.insert(proofs_.end(), returns.begin(), returns.end());
  return known->second;
}

// A node is proved by a move that gains the most there is, or once all its moves are.
void TreeSearch::Prove(Node& node) const {
  const Edge* best = nullptr;
  bool all = true;
  for (const Edge& edge : node.edges) {
    if (edge.proof == kUnproved) {
      all = false;
    } else if (best == nullptr || ValueOf(node, edge) > ValueOf(node, *best)) {
      best = &edge;
    }
  }
  if (best != nullptr && (all || ValueOf(node, *best) >= game_.schema().max_return)) {
    node.proof = best->proof;
  }
}

// Both keys count the steps, so no path comes back to a node.
uint64_t TreeSearch::KeyOf(const State& state, int seat) const {
  if (!has_secrets_) return game_.Digest(state) + seat;
  InformationState known;
  known.Play({static_cast<uint64_t>(state.steps())});
  Observation seen;
  Viewer(game_, seat).Look(state, {}, seen);
  known.Observe(seen);
  return known.key() + seat;
}

TreeSearch::Node* TreeSearch::NodeOf(int seat) {
  if (state_.steps() == 0 && seat == root_.seat) return &root_;
  const uint64_t key = KeyOf(state_, seat);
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
  const double span = most_ > least_ ? most_ - least_ : 1;
  const double curiosity = options_.exploration * span * std::sqrt(std::log(node.visits + 1));
  return *std::ranges::max_element(node.edges, {}, [&](const Edge& edge) {
    if (IsLost(node, edge)) return -kInfinity;
    return edge.visits == 0 ? kInfinity : ValueOf(node, edge) + curiosity / std::sqrt(edge.visits);
  });
}

// Takes one step by the tree. False once the simulation has left it.
bool TreeSearch::Descend() {
  game_.EnterAwaitedWorld(state_, chance_);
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
    path_.push_back({node, edge, state_.steps(), movers_.size() == 1});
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
  if (can_prove_ && last != nullptr && last->proof == kUnproved && path_.back().alone &&
      path_.back().step + 1 == state_.steps()) {
    if (const std::optional<int> mover = SoleMover(state_)) NodeOf(*mover);
    last->proof = KnownProof(state_);
  }
  if (last != nullptr && last->proof != kUnproved) {
    std::copy_n(proofs_.begin() + last->proof, returns_.size(), returns_.begin());
    return;
  }
  for (int step = 0; step < options_.depth && player_.Step(state_); ++step) {
  }
  const bool over = game_.PhaseOf(state_) == Phase::kFinished;
  for (int seat = 0; seat < std::ssize(returns_); ++seat) {
    const Actor actor = Actor::InSeat(seat);
    returns_[seat] = over || !options_.heuristic ? state_.Get(game_.returns(), actor)
                                                 : game_.rules().heuristic(state_, actor);
    if (!std::isfinite(returns_[seat])) throw RuleError("the heuristic gave no finite number");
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
  int32_t proof_below = kUnproved;
  for (size_t depth = path_.size(); depth-- > 0;) {
    const auto& [node, edge, step, alone] = path_[depth];
    ++node->visits;
    ++edge->visits;
    edge->total += returns_[node->seat];
    if (alone && proof_below != kUnproved) edge->proof = proof_below;
    if (edge->proof != kUnproved) Prove(*node);
    proof_below = node->proof;
  }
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
