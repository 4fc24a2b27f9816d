#pragma once

#include <vector>

namespace odeon::pairing {

// Players, who are numbered from 0, in seat order.
using Table = std::vector<int>;

}  // namespace odeon::pairing
