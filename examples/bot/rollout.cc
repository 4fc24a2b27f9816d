#include "rollout.h"

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <vector>

namespace {

// For one decision, shared among its moves.
constexpr size_t kPlayouts = 200;

odeon::ForwardModel ModelOf(const odeon::Schema& schema) {
  const absl::StatusOr<odeon::ForwardModel> model = odeon::ForwardModel::For(schema);
  if (!model.ok()) throw std::runtime_error(model.status().ToString());
  return *model;
}

// Once it has spent a tenth of the time that it had at `start`.
bool MustAnswer(const odeon::Turn& turn, std::optional<std::chrono::microseconds> start) {
  return turn.cancelled() || (start && *turn.time_left() < *start * 9 / 10);
}

}  // namespace

odeon::Answer Rollout::Act(odeon::Turn& turn) {
  const auto start = turn.time_left();
  if (!model_) model_ = ModelOf(turn.schema());
  const std::span<const odeon::Move> moves = turn.moves();
  if (moves.empty()) throw std::runtime_error("this game has too many moves to list");

  std::vector<int64_t> totals(moves.size());
  for (size_t done = 0; done < kPlayouts && !MustAnswer(turn, start); done += moves.size()) {
    // One guess at what is hidden serves every move, so that they are compared fairly.
    const odeon::State guess = model_->Sample(turn.view(), turn.seat(), chance_);
    for (size_t i = 0; i < moves.size(); ++i) {
      odeon::State state = guess;
      Try(state, turn, moves[i]);
      totals[i] += model_->Return(state, turn.seat());
    }
  }
  return moves[std::ranges::max_element(totals) - totals.begin()];
}

void Rollout::Try(odeon::State& state, const odeon::Turn& turn, odeon::Move move) {
  std::vector<odeon::SeatMove> step = {{turn.seat(), move}};
  // Others may move in the same step, unless it goes to whoever answers first.
  for (int seat = 0; seat < turn.schema().seats() && !turn.may_decline(); ++seat) {
    if (seat == turn.seat()) continue;
    const std::vector<odeon::Move> moves = model_->Moves(state, seat);
    if (!moves.empty()) step.push_back({seat, moves[chance_.Below(moves.size())]});
  }
  model_->Step(state, step, chance_);
  model_->PlayOut(state, chance_);
}
