#pragma once

#include <memory>

#include "odeon/bots/controller.h"

namespace odeon {

// Plays coffee_market from its view alone: it heads for the trade that gains most in an hour.
std::unique_ptr<Controller> MakeTrader(const Seating& seating);

}  // namespace odeon
