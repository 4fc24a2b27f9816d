#pragma once

#include <optional>
#include <vector>

#include "odeon/engine/game.h"

namespace odeon {

// Plays a game at random, reusing its buffers from step to step. It borrows the game.
class RandomPlayer {
 public:
  RandomPlayer(const Game& game, const FastChance& chance)
      : game_(game), flat_(game.schema().flat()), chance_(chance), picked_(game.schema().seats()) {}

  void Start(State& state, Happenings* happenings = nullptr) {
    game_.Start(state, chance_, happenings);
  }

  // Uniformly among the seat's complete moves, if it has any.
  std::optional<Move> Pick(const State& state, int seat);

  // Each seat that can act picks a move. Where the first answer takes
  // the step, one of those seats is picked. Returns false if the game was over.
  bool Step(State& state, Happenings* happenings = nullptr);

  void PlayOut(State& state);

 private:
  std::optional<Move> Guess(const State& state, int seat);

  const Game& game_;
  bool flat_;
  FastChance chance_;
  std::vector<Move> legal_;
  std::vector<SeatMove> picked_;
};

}  // namespace odeon
