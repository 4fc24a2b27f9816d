#pragma once

#include <string>

#include "odeon/games/arcade/file/scope.h"

// Looks and sounds, as the metadata that renderers read.

namespace odeon::arcade {

// As "#rrggbb".
std::string ReadColor(const Value& value);
Hints ReadLook(const Record& look, const Scope& scope);
// As "square 440 880 0.1": the wave, the first and last pitch, and the seconds.
std::string ReadSound(const Record& sound);
// To three places, without zeros at the end.
std::string FixedText(Fixed value);

}  // namespace odeon::arcade
