#pragma once

#include <cstdint>
#include <string>

#include "games/arcade/random/random_quantity.h"

namespace odeon::arcade {

struct RandomFile {
  std::string text;
  Features features;
};

// A file that follows the grammar's table and mostly makes sense. It has no "cell_size".
RandomFile WriteRandomFile(uint64_t seed);

}  // namespace odeon::arcade
