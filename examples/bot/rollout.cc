#include "rollout.h"

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <vector>

namespace {

// For one decision, shared among its moves.
constexpr size_t kPlayouts = 500;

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
      model_->Play(state, turn.seat(), moves[i], chance_);
      model_->PlayOut(state, chance_);
      totals[i] += model_->Return(state, turn.seat());
    }
  }
  return moves[std::ranges::max_element(totals) - totals.begin()];
}
