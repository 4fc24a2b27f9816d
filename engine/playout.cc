#include "odeon/engine/playout.h"

namespace odeon {

bool RandomPlayer::Step(State& state, Happenings* happenings) {
  picked_.clear();
  const int seats = game_.schema().seats();
  for (int seat = 0; seat < seats; ++seat) {
    game_.LegalMoves(state, seat, legal_);
    if (!legal_.empty()) picked_.push_back({seat, legal_[chance_.Below(legal_.size())]});
  }
  if (picked_.empty()) {
    const std::optional<WorldRequest> request = Game::AwaitedWorld(state);
    if (!request || game_.PhaseOf(state) != Phase::kAwaitingWorld) return false;
    game_.EnterWorld(state, game_.MakeWorld(*request), chance_, happenings);
    return true;
  }
  std::span<SeatMove> moves = picked_;
  if (game_.schema().step_rule == StepRule::kFirstAnswer) {
    moves = moves.subspan(chance_.Below(moves.size()), 1);
  }
  game_.Step(state, moves, chance_, happenings);
  return true;
}

}  // namespace odeon
