#pragma once

#include <gtest/gtest.h>

#include <memory>
#include <utility>

#include "odeon/bots/local_turn.h"

namespace odeon {

// The turn of a seat that has seen nothing before this state.
class FreshTurn : public LocalTurn {
 public:
  FreshTurn(const Game& game, const State& state, int seat)
      : FreshTurn(game, state, std::make_shared<Viewer>(game, seat)) {}

  bool Allows(Answer answer) const { return answer && viewer_->TrueMove(state_, *answer); }

  Answer Resign() override {
    ADD_FAILURE() << "a built-in bot resigned";
    return kDecline;
  }

 private:
  FreshTurn(const Game& game, const State& state, std::shared_ptr<Viewer> viewer)
      : LocalTurn(game, state, *viewer), state_(state), viewer_(std::move(viewer)) {
    viewer_->UpdateSightings(state);
  }

  const State& state_;
  std::shared_ptr<Viewer> viewer_;
};

}  // namespace odeon
