#include "odeon/bots/local_turn.h"

#include <fmt/core.h>

#include <stdexcept>

namespace odeon {

const View& LocalTurn::view() const {
  if (!view_) {
    ViewChange all;
    viewer_.AddCells(state_, all.cells);
    view_.emplace(game_.schema()).Apply(all);
  }
  return *view_;
}

std::span<const Move> LocalTurn::moves() const {
  if (moves_.empty() && game_.schema().flat()) {
    // Kept between calls for its memory alone, so that the list is allocated once.
    thread_local std::vector<Move> legal;
    viewer_.LegalMoves(state_, legal);
    moves_ = legal;
  }
  return moves_;
}

std::vector<int> LocalTurn::Actions() const {
  std::vector<int> available;
  for (int action = 0; action < std::ssize(game_.schema().actions); ++action) {
    if (game_.IsAvailable(state_, seat(), action)) available.push_back(action);
  }
  return available;
}

std::vector<ValueRun> LocalTurn::Options(int action, std::span<const int32_t> chosen) {
  const Schema& schema = game_.schema();
  if (action < 0 || action >= std::ssize(schema.actions)) {
    throw std::invalid_argument(fmt::format("{} has no action number {}", schema.name, action));
  }
  const ActionSchema& found = schema.actions[action];
  if (chosen.size() >= found.choices.size()) {
    throw std::invalid_argument(fmt::format("the action \"{}\" has {} choices, and no more follow",
                                            found.name, found.choices.size()));
  }
  for (size_t i = 0; i < chosen.size(); ++i) {
    const DomainSchema& domain = found.choices[i].domain;
    if (chosen[i] < domain.min || chosen[i] > domain.max) return {};
  }
  return viewer_.Options(state_, action, chosen);
}

Answer LocalTurn::Resign() {
  resigned_ = true;
  return kDecline;
}

void LocalTurn::Annotate(std::string_view key, std::string_view value, Readers readers) {
  annotations_.push_back({std::string(key), std::string(value), readers});
}

}  // namespace odeon
