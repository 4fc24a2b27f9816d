#pragma once

#include <optional>
#include <vector>

namespace odeon::pairing {

// The first round of a knockout among players who are numbered by their seeding. Its length is a
// power of two. Neighbours meet, and then the winners of neighbouring ties. An empty place is a
// bye, and those go to the best seeds.
std::vector<std::optional<int>> Bracket(int players);

}  // namespace odeon::pairing
