#pragma once

#include <functional>
#include <string>

#include "odeon/cli/usage.h"

namespace odeon::cli {

// Reads a finite number, with a decimal point or comma, that `allows` accepts. `what` says which
// those are, as in "a number above 0". It borrows `number`.
Reader RealNumber(double& number, std::string what, std::function<bool(double)> allows);

}  // namespace odeon::cli
