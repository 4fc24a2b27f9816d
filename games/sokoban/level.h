#pragma once

#include <array>
#include <vector>

#include "odeon/worlds/world.h"

namespace odeon::sokoban {

// Left, up, right and down.
inline constexpr std::array<Place, 4> kSteps = {{{-1, 0}, {0, -1}, {1, 0}, {0, 1}}};

// Where a level's objects of the types "player", "box" and "goal" stand.
struct Pieces {
  Place player;
  std::vector<Place> boxes;
  std::vector<Place> goals;
};

// Throws WorldError, naming the level by `number`, for a world that is no Sokoban or is too large
// to be seen whole.
Pieces PiecesOf(const World& level, int number);

// No level that is made has a longer side, more boxes, or a longer shortest solution.
inline constexpr int kMostMadeSide = 9;
inline constexpr int kMostMadeBoxes = 3;
inline constexpr int kMostMadeMoves = 80;

// A small level that follows from its number alone, is not solved, and can be.
World MakeLevel(int number);

}  // namespace odeon::sokoban
