#pragma once

#include <vector>

#include "odeon/services/tournaments/pairing/table.h"

namespace odeon::pairing {

int BergerRounds(int players);
// `round` counts from 0. In an odd field one player has no table.
std::vector<Table> BergerRound(int players, int round);

}  // namespace odeon::pairing
