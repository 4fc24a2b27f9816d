#include "odeon/services/tournaments/pairing/bracket.h"

#include <utility>

namespace odeon::pairing {

std::vector<std::optional<int>> Bracket(int players) {
  std::vector<int> seeds = {0};
  while (std::ssize(seeds) < players) {
    const int worst = 2 * std::ssize(seeds) - 1;
    std::vector<int> wider;
    for (const int seed : seeds) wider.insert(wider.end(), {seed, worst - seed});
    seeds = std::move(wider);
  }
  std::vector<std::optional<int>> places;
  places.reserve(seeds.size());
  for (const int seed : seeds)
    places.push_back(seed < players ? std::optional(seed) : std::nullopt);
  return places;
}

}  // namespace odeon::pairing
