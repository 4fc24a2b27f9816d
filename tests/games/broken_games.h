#pragma once

#include <odeon/game.h>

namespace odeon {

// "broken": two seats are dealt a card each, and take turns to `add <amount>` until the total is 8.
// The setting flaw [none] makes one of the mistakes that the conformance kit looks for, by the name
// of its check. It is in no catalogue that is expected to work.
GameDefinition BrokenGame();

}  // namespace odeon
