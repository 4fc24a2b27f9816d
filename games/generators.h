#pragma once

#include <vector>

#include "odeon/engine/generator.h"

namespace odeon {

// The generators of worlds that come with Odeon.
std::vector<GeneratorDefinition> BuiltInGenerators();

}  // namespace odeon
