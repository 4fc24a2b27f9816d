#pragma once

#include <cstdint>
#include <vector>

#include "services/harness/client.h"

namespace odeon::harness {

// Takes every seat of the matches on one stream, and plays them all to their ends in batches. A
// move depends only on `style`, the seat, its decision number and how many moves are offered.
// Returns what each seat was told, by match and then by seat. Throws if anything is refused.
std::vector<std::vector<Notices>> PlayOut(const Client& client,
                                          const std::vector<v1::CreatedMatch>& matches,
                                          v1::Encoding encoding = v1::ENCODING_COMPACT,
                                          uint32_t style = 0, bool brief = false);

}  // namespace odeon::harness
