#pragma once

#include <absl/status/status.h>

#include <string>
#include <vector>

#include "odeon/engine/viewer.h"

namespace odeon::cli {

// A game that is played by moves written one after another. Where a step waits for several seats,
// they move in seat order. Where it takes the first answer, a move goes to the first seat that can
// make it or to the one that it names, as in "1:browse", and "decline" lets the step pass. It
// borrows the game.
class LineOfPlay {
 public:
  LineOfPlay(const Game& game, const Seed& seed);

  // An error names the cause and changes nothing.
  absl::Status Play(std::string text);

  const State& state() const { return state_; }
  // As the referee sees it.
  const View& view() const { return referee_.view(); }
  // Those that the next move can be for. None once the game is over.
  std::vector<int> NextSeats() const;
  // The first of their moves, at most `limit`.
  std::vector<std::string> NextMoves(size_t limit) const;

 private:
  bool TakesFirstAnswer() const { return game_.schema().step_rule == StepRule::kFirstAnswer; }
  void AddMoves(int seat, int action, std::vector<int32_t>& chosen, size_t limit,
                std::vector<Move>& moves) const;
  void Step();
  void Settle();

  const Game& game_;
  KeyedChance chance_;
  State state_;
  Happenings happenings_;
  Viewer referee_;
  std::vector<SeatMove> pending_;
};

}  // namespace odeon::cli
