#pragma once

#include <span>
#include <string>
#include <vector>

#include "odeon/cli/results/result_sums.h"

namespace odeon::cli {

// Lines for the user, on what could mislead in these ratings: names that may be one player's,
// groups that never met, and ratings or intervals that are missing.
std::vector<std::string> RatingWarnings(std::span<const RatedPlayer> players);

}  // namespace odeon::cli
