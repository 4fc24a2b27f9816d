#pragma once

#include "odeon/bots/controller.h"

namespace odeon {

// The bot "scripted", which plays a few games by rules of thumb, and refuses the others.
Entrant ScriptedEntrant();

}  // namespace odeon
