#pragma once

#include <span>
#include <vector>

#include "odeon/services/tournaments/ratings/field.h"

namespace odeon::ratings {

// The variance of each fitted strength's distance from the field's mean, by the cluster sandwich:
// the scatter of whole observations, between two inverses of the information. Empty if rounding
// has made the information singular.
std::vector<double> Variances(const Field& field, std::span<const double> strengths, double prior);

}  // namespace odeon::ratings
