#pragma once

#include <vector>

#include "odeon/games/skirmish/arena.h"

namespace odeon::skirmish {

// What one player has chosen for a turn.
struct Intent {
  Actor player;
  Deed deed = Deed::kWait;
  Way way = Way::kNorth;  // To attack or move.
  int slot = 0;           // To drop, from 0.
};

// Resolves a turn's actions. `intents` are in the order in which they are to be done.
void Resolve(const Arena& arena, Impact& s, const std::vector<Intent>& intents);

}  // namespace odeon::skirmish
