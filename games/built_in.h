#pragma once

#include <odeon/game.h>

namespace odeon {

// The games that come with Odeon.
Catalogue BuiltInGames();

}  // namespace odeon
