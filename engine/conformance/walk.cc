#include "odeon/engine/conformance/walk.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "odeon/engine/conformance/failure.h"

namespace odeon::conformance {

Walk::Walk(const Game& game, const Seed& deal) : game_(&game), chance_(deal) {
  for (const int who : everyone()) viewers_.emplace_back(game, who);
  latest_.resize(viewers_.size());
  game.Start(state_, chance_, &happenings_);
  Look();
}

std::vector<int> Walk::everyone() const {
  std::vector<int> all(game_->schema().seats() - Viewer::kReferee);
  std::iota(all.begin(), all.end(), Viewer::kReferee);
  return all;
}

std::vector<SeatMove> Walk::Pick(FastChance& luck) const {
  std::vector<SeatMove> moves;
  for (int seat = 0; seat < game_->schema().seats(); ++seat) {
    std::vector<int> available;
    for (int action = 0; action < std::ssize(game_->schema().actions); ++action) {
      if (game_->IsAvailable(state_, seat, action)) available.push_back(action);
    }
    if (available.empty()) continue;
    const int action = available[luck.Below(available.size())];
    moves.push_back({seat, CompleteAtRandom(*game_, state_, seat, action, luck)});
  }
  if (game_->schema().step_rule == StepRule::kWaitForAll) return moves;
  const size_t first = luck.Below(moves.size() + 1);
  if (first == moves.size()) return {};
  return {moves[first]};
}

void Walk::Step(std::vector<SeatMove> moves, bool look) {
  Advance(*game_, state_, std::move(moves), chance_, &happenings_);
  if (look) Look();
}

void Walk::Look() {
  for (size_t i = 0; i < viewers_.size(); ++i) viewers_[i].Look(state_, happenings_, latest_[i]);
}

void Advance(const Game& game, State& state, std::vector<SeatMove> moves, Chance& chance,
             Happenings* happenings) {
  if (!game.EnterAwaitedWorld(state, chance, happenings)) {
    game.Step(state, moves, chance, happenings);
  }
}

Move CompleteAtRandom(const Game& game, const State& state, int seat, int action,
                      FastChance& luck) {
  const ActionSchema& schema = game.schema().actions[action];
  std::vector<int32_t> chosen;
  while (chosen.size() < schema.choices.size()) {
    const std::vector<ValueRun> runs = game.Options(state, seat, action, chosen);
    if (runs.empty()) FailAtDeadEnd(game.schema(), seat, action, chosen);
    const ValueRun run = runs[luck.Below(runs.size())];
    const int64_t size = std::min<int64_t>(int64_t{run.last} - run.first + 1, UINT32_MAX);
    chosen.push_back(static_cast<int32_t>(int64_t{run.first} + luck.Below(size)));
  }
  return schema.Encode(chosen);
}

}  // namespace odeon::conformance
