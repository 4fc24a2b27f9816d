#pragma once

#include <cstdint>
#include <memory>

#include "odeon/engine/game.h"

namespace odeon {

// Of the moves, digests and all that each viewer sees, over seeded games.
uint64_t Signature(const std::shared_ptr<const Game>& game);

}  // namespace odeon
