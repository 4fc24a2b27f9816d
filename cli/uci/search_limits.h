#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

#include "odeon/bots/controller.h"
#include "odeon/cli/uci/engine.h"

namespace odeon::cli::uci {

// What the user allows for each move, besides the match's clock.
struct SearchLimits {
  std::optional<uint64_t> nodes;
  std::optional<uint64_t> depth;
  std::optional<std::chrono::milliseconds> movetime;
  std::optional<std::chrono::microseconds> timeout;
};

// A search within those limits and the time that the turn has left now.
Search PlanSearch(const SearchLimits& limits, const Turn& turn);

}  // namespace odeon::cli::uci
