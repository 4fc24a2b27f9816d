#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "odeon/engine/game.h"

namespace odeon {

// One way in which a step, or the start, can go. It is valid during the visit only.
struct Branch {
  const State& state;
  const Happenings& happenings;
  std::span<const SeatMove> moves;
  // If every seat picks uniformly among its moves. Where the first answer takes the step, each
  // move of each seat is as likely as all declining.
  double probability;
};

using BranchVisitor = std::function<void(const Branch&)>;

// Visits every outcome of the start impacts.
void ForEachStart(const Game& game, const BranchVisitor& visit);
// Visits every combination of moves with every outcome of chance. None, if the game is over.
// A world that is generated from a seed has too many outcomes, so one stands for all.
void ForEachStep(const Game& game, const State& state, const BranchVisitor& visit);

// The number of paths of exactly `depth` steps, with each outcome of chance, the start's included,
// as a path of its own. `progress` gets the count so far, now and then.
uint64_t Perft(const Game& game, int depth, const std::function<void(uint64_t)>& progress = {});

}  // namespace odeon
