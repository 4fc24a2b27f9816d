#pragma once

#include <vector>

#include "odeon/engine/viewer.h"

namespace odeon::conformance {

// A game in play, followed by every seat, the public and the referee. It borrows the game. A copy
// goes its own way.
class Walk {
 public:
  Walk(const Game& game, const Seed& deal);

  const Game& game() const { return *game_; }
  const State& state() const { return state_; }
  const Happenings& happenings() const { return happenings_; }
  const KeyedChance& chance() const { return chance_; }
  Phase phase() const { return game_->PhaseOf(state_); }
  bool over() const { return phase() != Phase::kPlaying && phase() != Phase::kAwaitingWorld; }

  // `who` is as Viewer takes it.
  std::vector<int> everyone() const;
  const Viewer& viewer(int who) const { return viewers_[who - Viewer::kReferee]; }
  const View& view(int who) const { return viewer(who).view(); }
  const Observation& latest(int who) const { return latest_[who - Viewer::kReferee]; }

  // True moves for one step, by seat. They are made choice by choice, so that an action with few
  // moves gets its share. Where the first answer takes the step, it is one seat's move or none.
  std::vector<SeatMove> Pick(FastChance& luck) const;
  // Enters the world instead, if one is awaited. Without `look` the views fall behind for good.
  void Step(std::vector<SeatMove> moves = {}, bool look = true);

 private:
  void Look();

  const Game* game_;
  KeyedChance chance_;
  State state_;
  Happenings happenings_;
  std::vector<Viewer> viewers_;
  std::vector<Observation> latest_;
};

// One step of any state, as Walk takes it.
void Advance(const Game& game, State& state, std::vector<SeatMove> moves, Chance& chance,
             Happenings* happenings = nullptr);

// Completes a move of an available action at random. A dead end throws Failure.
Move CompleteAtRandom(const Game& game, const State& state, int seat, int action, FastChance& luck);

}  // namespace odeon::conformance
