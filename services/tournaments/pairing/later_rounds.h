#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace odeon::pairing {

// Who may still meet whom, in an even field: a bit for each player. It is symmetric.
using Unmet = std::vector<uint64_t>;
constexpr int kMostUnmet = 64;

using Pairs = std::vector<std::pair<int, int>>;

// So many rounds that each pair everybody, with no pair twice. The search is bounded, and so it
// may miss them in a large field. The same arguments give the same answer.
std::optional<std::vector<Pairs>> FindLaterRounds(const Unmet& unmet, int rounds);

}  // namespace odeon::pairing
