#pragma once

#include <memory>

#include "odeon/bots/controller.h"

namespace odeon {

// Plays skirmish: it roams until it sees a score cell, stands on it, and attacks whoever is next to
// it then or holds the only one in sight.
std::unique_ptr<Controller> MakeSkirmisher(const Seating& seating);

}  // namespace odeon
