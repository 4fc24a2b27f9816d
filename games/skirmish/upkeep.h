#pragma once

// All that happens to the map and its avatars besides their own actions.

#include "odeon/games/skirmish/arena.h"

namespace odeon::skirmish {

// Places the interactables and the first avatars in a world that has just been entered.
void Populate(const Arena& arena, Impact& s);

// The player waits until there is room for its avatar.
void Join(const Arena& arena, Impact& s, Actor player);
// Its avatar goes, with all that it had, the score too.
void Leave(const Arena& arena, Impact& s, Actor player);

// After the actions: effects count down, interactables fire, the updaters run, and those that wait
// get another try.
void EndTurn(const Arena& arena, Impact& s);

}  // namespace odeon::skirmish
