#include "odeon/engine/game_tree.h"

#include <vector>

namespace odeon {
namespace {

// `play(state, chance, happenings)` is run once for each outcome of chance, on a copy of `from`.
template <class Play>
void ForEachOutcome(const State& from, std::span<const SeatMove> moves, double probability,
                    const Play& play, const BranchVisitor& visit) {
  EnumeratingChance chance;
  State state;
  do {
    state = from;
    Happenings happenings;
    play(state, chance, &happenings);
    visit({state, happenings, moves, probability / chance.odds()});
  } while (chance.NextOutcome());
}

void ForEachOutcomeOf(const Game& game, const State& from, std::vector<SeatMove> moves,
                      double probability, const BranchVisitor& visit) {
  const auto play = [&](State& state, Chance& chance, Happenings* happenings) {
    game.Step(state, moves, chance, happenings);
  };
  ForEachOutcome(from, moves, probability, play, visit);
}

using Offers = std::vector<std::vector<SeatMove>>;

Offers OffersIn(const Game& game, const State& state) {
  Offers offers;
  std::vector<Move> moves;
  for (int seat = 0; seat < game.schema().seats(); ++seat) {
    game.LegalMoves(state, seat, moves);
    if (moves.empty()) continue;
    std::vector<SeatMove>& offer = offers.emplace_back();
    for (const Move move : moves) offer.push_back({seat, move});
  }
  return offers;
}

void ForEachFirstAnswer(const Game& game, const State& state, const Offers& offers,
                        const BranchVisitor& visit) {
  double ways = 1;
  for (const auto& offer : offers) ways += static_cast<double>(offer.size());
  for (const auto& offer : offers) {
    for (const SeatMove& move : offer) ForEachOutcomeOf(game, state, {move}, 1 / ways, visit);
  }
  ForEachOutcomeOf(game, state, {}, 1 / ways, visit);
}

void ForEachCombination(const Game& game, const State& state, const Offers& offers,
                        const BranchVisitor& visit) {
  double ways = 1;
  for (const auto& offer : offers) ways *= static_cast<double>(offer.size());
  std::vector<size_t> picks(offers.size());
  for (size_t carry = 0; carry < offers.size();) {
    std::vector<SeatMove> moves(offers.size());
    for (size_t i = 0; i < offers.size(); ++i) moves[i] = offers[i][picks[i]];
    ForEachOutcomeOf(game, state, std::move(moves), 1 / ways, visit);
    for (carry = 0; carry < offers.size() && ++picks[carry] == offers[carry].size(); ++carry) {
      picks[carry] = 0;
    }
  }
}

}  // namespace

void ForEachStart(const Game& game, const BranchVisitor& visit) {
  const auto play = [&](State& state, Chance& chance, Happenings* happenings) {
    game.Start(state, chance, happenings);
  };
  ForEachOutcome({}, {}, 1, play, visit);
}

void ForEachStep(const Game& game, const State& state, const BranchVisitor& visit) {
  if (const auto request = Game::AwaitedWorld(state)) {
    if (game.PhaseOf(state) != Phase::kAwaitingWorld) return;
    const std::shared_ptr<const World> world = game.MakeWorld(*request);
    const auto play = [&](State& next, Chance& chance, Happenings* happenings) {
      game.EnterWorld(next, world, chance, happenings);
    };
    ForEachOutcome(state, {}, 1, play, visit);
    return;
  }
  const Offers offers = OffersIn(game, state);
  if (offers.empty()) return;
  if (game.schema().step_rule == StepRule::kFirstAnswer) {
    ForEachFirstAnswer(game, state, offers, visit);
  } else {
    ForEachCombination(game, state, offers, visit);
  }
}

uint64_t Perft(const Game& game, int depth, const std::function<void(uint64_t)>& progress) {
  constexpr uint64_t kVisitsPerReport = 1U << 16U;
  uint64_t nodes = 0;
  uint64_t visits = 0;
  BranchVisitor descend = [&](const Branch& branch) {
    if (progress && ++visits % kVisitsPerReport == 0) progress(nodes);
    if (branch.state.steps() == depth) {
      ++nodes;
    } else {
      ForEachStep(game, branch.state, descend);
    }
  };
  ForEachStart(game, descend);
  return nodes;
}

}  // namespace odeon
