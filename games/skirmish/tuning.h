#pragma once

#include <odeon/game.h>

#include <cstdint>
#include <vector>

#include "odeon/games/skirmish/interactable.h"

namespace odeon::skirmish {

enum class Mode : uint8_t { kConcurrent, kSequential };
enum class Start : uint8_t { kSeated, kEmpty };

// The game's settings. Chances and shares are in millionths.
struct Tuning {
  // Declares them. Throws SettingError.
  explicit Tuning(GameBuilder& game);

  // How many there should be for that many avatars.
  int ScoreCellsFor(int avatars) const { return (avatars * score_percent + 99) / 100; }
  int PickupsFor(int avatars) const { return (avatars * pickup_percent + 99) / 100; }
  // The most turns that an effect lasts, and at least 1.
  int LongestEffect() const;

  int seats;
  int turns;  // 0 is without end.
  Mode mode;
  Start start;
  int width;
  int height;
  int obstacles;
  int cells_per_avatar;
  int health;
  int max_health;
  int attack;
  int resistance;
  int backpack;
  int death_penalty;
  int score_percent;
  int score_vanishes;
  int pickup_percent;
  int pickup_appears;
  int clear_radius;
  int partial_radius;
  // A kind of interactable is its place here, from 1.
  std::vector<Interactable> interactables;
};

}  // namespace odeon::skirmish
