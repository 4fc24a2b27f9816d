#pragma once

#include <string>

#include "odeon/engine/view.h"

namespace odeon {

// A view's terrain as lines of text, with the entities that stand on it. Empty if it has none.
//
// An entity stands there if it has the attributes "x" and "y", and its kind the metadata "glyph".
// That is one character, or with "glyph_by" naming an attribute, one for each of its values. Later
// kinds cover earlier ones, and actors cover all. The scene's "terrain_glyphs" has a character for
// each of floor, wall, water, tree and void.
std::string DrawMap(const View& view);

// Whether the map shows all that there is to say of that kind.
bool IsDrawnWhole(const View& view, int kind);

}  // namespace odeon
