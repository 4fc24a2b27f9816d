#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "odeon/worlds/world.h"

namespace odeon::world_files {

// One line of an edge list, taken apart.
struct EdgeRow {
  std::vector<std::string> fields;  // Without empty ones at the end. None for a comment.
  Properties dictionary;            // NetworkX's, after the fields: {'weight': 3}.
  std::string_view mistake;         // Empty if there is none.
};

// The separator ' ' stands for any run of spaces and tabs.
EdgeRow SplitEdgeRow(std::string_view line, char separator);

}  // namespace odeon::world_files
