#pragma once

#include <vector>

#include "odeon/services/tournaments/ratings/field.h"

namespace odeon::ratings {

// The most likely strength of each of the field's players, where the prior's opponent has 0.
// Without a prior only their differences mean anything, and those must be bounded.
std::vector<double> Fit(const Field& field, double prior);

}  // namespace odeon::ratings
