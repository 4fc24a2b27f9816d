#pragma once

#include "odeon/games/arcade/play/setup.h"

// The course of a match: its cycles, lives and levels, and its end.

namespace odeon::arcade {

// Gives the counters their first values and places the objects.
void Begin(const Setup& setup, Impact& impact);

// Runs the cycles of one step.
void PlayFrame(const Setup& setup, Impact& impact);

}  // namespace odeon::arcade
