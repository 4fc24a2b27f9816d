#pragma once

// Everything needed to write a game. Start from GameBuilder.

#include "odeon/engine/catalogue.h"     // IWYU pragma: export
#include "odeon/engine/game_builder.h"  // IWYU pragma: export
