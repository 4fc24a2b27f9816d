#pragma once

#include <absl/status/status.h>

#include <functional>
#include <memory>

#include "odeon/bots/controller.h"
#include "odeon/cli/output.h"

namespace odeon::cli {

// A controller that draws each turn on `output`, which it borrows, and reads moves from standard
// input. `leave` must cancel the turn. It gets OK if the person quits, and an error if the input
// ends.
std::unique_ptr<Controller> SeatPerson(Output& output, std::function<void(absl::Status)> leave);

}  // namespace odeon::cli
