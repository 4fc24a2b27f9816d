#pragma once

#include <string>

#include "odeon/engine/view.h"

namespace odeon {

// The arena of an arcade game as framed lines of text, and its meters as bars. Empty unless the
// scene has the metadata "arena". docs/arcade.md lists the keys that it follows.
std::string DrawArena(const View& view);

}  // namespace odeon
