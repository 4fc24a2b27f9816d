#pragma once

#include <vector>

#include "odeon/services/tournaments/pairing/table.h"

namespace odeon::pairing {

int BergerRounds(int players);
// `round` counts from 0, and past the last the cycle begins again. In an odd field one player has
// no table.
std::vector<Table> BergerRound(int players, int round);

}  // namespace odeon::pairing
