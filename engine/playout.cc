#include "odeon/engine/playout.h"

#include <bit>

namespace odeon {

// Listing millions of moves to take one would be slow. A guess that is legal is just as uniform.
std::optional<Move> RandomPlayer::Guess(const State& state, int seat) {
  constexpr int kGuesses = 1000;
  constexpr uint32_t kHalfBits = 27;
  if (!game_.CanAct(state, seat)) return std::nullopt;
  const uint64_t mask = std::bit_ceil(game_.schema().move_count()) - 1;
  for (int guess = 0; guess < kGuesses; ++guess) {
    const uint64_t high = chance_.Below(1U << kHalfBits);
    const Move move{(high << kHalfBits | chance_.Below(1U << kHalfBits)) & mask};
    if (game_.IsLegal(state, seat, move)) return move;
  }
  return std::nullopt;
}

std::optional<Move> RandomPlayer::Pick(const State& state, int seat) {
  if (const std::optional<Move> move = flat_ ? std::nullopt : Guess(state, seat)) return move;
  game_.LegalMoves(state, seat, legal_);
  if (legal_.empty()) return std::nullopt;
  return legal_[chance_.Below(legal_.size())];
}

bool RandomPlayer::Step(State& state, Happenings* happenings) {
  size_t count = 0;
  const int seats = static_cast<int>(picked_.size());
  for (int seat = 0; seat < seats; ++seat) {
    if (const std::optional<Move> move = Pick(state, seat)) picked_[count++] = {seat, *move};
  }
  if (count == 0) return game_.EnterAwaitedWorld(state, chance_, happenings);
  std::span<SeatMove> moves(picked_.data(), count);
  if (game_.schema().step_rule == StepRule::kFirstAnswer) {
    moves = moves.subspan(chance_.Below(count), 1);
  }
  game_.Step(state, moves, chance_, happenings);
  return true;
}

[[gnu::flatten]] void RandomPlayer::PlayOut(State& state) {
  while (Step(state)) {
  }
}

}  // namespace odeon
