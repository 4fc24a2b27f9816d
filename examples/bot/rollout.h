#pragma once

#include <odeon/client.h>

#include <optional>

// Tries each move in many random games, and plays the one that did best.
class Rollout : public odeon::Controller {
 public:
  explicit Rollout(const odeon::Seed& seed) : chance_(seed) {}

  odeon::Answer Act(odeon::Turn& turn) override;

 private:
  // Makes the move, and plays on at random to the end.
  void Try(odeon::State& state, const odeon::Turn& turn, odeon::Move move);

  odeon::FastChance chance_;
  std::optional<odeon::ForwardModel> model_;
};
