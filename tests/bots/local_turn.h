#pragma once

#include <gtest/gtest.h>

#include <map>
#include <numeric>
#include <string>

#include "odeon/bots/controller.h"
#include "odeon/engine/viewer.h"

namespace odeon {

// A seat's turn in a state at hand.
class LocalTurn : public Turn {
 public:
  LocalTurn(const Game& game, const State& state, int seat)
      : game_(game), state_(state), seat_(seat), viewer_(game, seat) {
    viewer_.Look(state, Happenings(), seen_);
    if (game.schema().flat()) viewer_.LegalMoves(state, moves_);
  }

  bool Allows(Answer answer) const { return answer && viewer_.TrueMove(state_, *answer); }
  const std::map<std::string, std::string>& notes() const { return notes_; }

  int seat() const override { return seat_; }
  const View& view() const override { return viewer_.view(); }
  std::span<const Event> events() const override { return seen_.events; }
  std::span<const Move> moves() const override { return moves_; }
  std::vector<int> Actions() const override {
    std::vector<int> actions(schema().actions.size());
    std::iota(actions.begin(), actions.end(), 0);
    std::erase_if(actions, [&](int action) { return !game_.IsAvailable(state_, seat_, action); });
    return actions;
  }
  std::vector<ValueRun> Options(int action, std::span<const int32_t> chosen) override {
    return viewer_.Options(state_, action, chosen);
  }
  std::optional<std::chrono::microseconds> time_left() const override { return std::nullopt; }
  std::optional<std::chrono::microseconds> bank() const override { return std::nullopt; }
  std::chrono::microseconds increment() const override { return {}; }
  Answer Resign() override {
    ADD_FAILURE() << "a built-in bot resigned";
    return kDecline;
  }
  bool may_decline() const override { return schema().step_rule == StepRule::kFirstAnswer; }
  void Annotate(std::string_view key, std::string_view value, Readers /*readers*/) override {
    notes_[std::string(key)] = value;
  }
  bool cancelled() const override { return false; }

 private:
  const Game& game_;
  const State& state_;
  int seat_;
  Viewer viewer_;
  Observation seen_;
  std::vector<Move> moves_;
  std::map<std::string, std::string> notes_;
};

}  // namespace odeon
