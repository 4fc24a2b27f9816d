#pragma once

#include <vector>

#include "odeon/engine/game.h"

namespace odeon {

// Plays a game at random, reusing its buffers from step to step. It borrows the game.
class RandomPlayer {
 public:
  RandomPlayer(const Game& game, FastChance chance) : game_(game), chance_(chance) {}

  void Start(State& state, Happenings* happenings = nullptr) {
    game_.Start(state, chance_, happenings);
  }

  // Each seat that can act picks uniformly among its complete moves. Where the first answer takes
  // the step, one of those seats is picked. Returns false if the game was over.
  bool Step(State& state, Happenings* happenings = nullptr);

  void PlayOut(State& state) {
    while (Step(state)) {
    }
  }

 private:
  const Game& game_;
  FastChance chance_;
  std::vector<Move> legal_;
  std::vector<SeatMove> picked_;
};

}  // namespace odeon
