#pragma once

#include <cstdint>
#include <vector>

#include "odeon/services/tournaments/pairing/table.h"

namespace odeon::pairing {

// Tables of `seats`, at which every player sits equally often, and any two meet as nearly equally
// often as it can arrange. They are all that can be formed, if nobody then sits at more than
// `most_each`; otherwise each sits at the most up to that number which fills whole tables, or,
// if none does, at the fewest that do. Early tables share as few players as may be.
// The same arguments give the same tables. It needs 1 <= seats <= players.
std::vector<Table> BalancedTables(int players, int seats, int most_each);
// How many those are, without forming them.
int64_t CountBalancedTables(int players, int seats, int most_each);

}  // namespace odeon::pairing
