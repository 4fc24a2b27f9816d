#pragma once

#include <string>

#include "odeon/v1/match.pb.h"

namespace odeon::cli {

// Lines of a CSV file of results, with two columns for each of that many seats.
std::string CsvHeading(int seats);
std::string CsvRow(const v1::Match& match, int seats);

}  // namespace odeon::cli
