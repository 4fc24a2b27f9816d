#pragma once

// How the commands show a sequential test, and the flags that describe one.

#include <cstdint>
#include <span>
#include <string>

#include "odeon/cli/json.h"
#include "odeon/cli/usage.h"
#include "odeon/services/tournaments/ratings/sprt.h"

namespace odeon::cli {

// Adds --elo0, --elo1, --model, --alpha and --beta. It borrows `test`, whose values are the
// defaults. Check the test afterwards.
void AddSprtFlags(Usage& usage, ratings::Sprt& test, bool bounds_required);

// `counts` run from the worst result to the best, and `test` must be able to judge them.

// counts, llr, lower, upper, decision, elo and elo_95. What is unbounded is null.
Json SprtJson(const ratings::Sprt& test, std::span<const uint64_t> counts);
// The same for people, in a few lines.
std::string SprtText(const ratings::Sprt& test, std::span<const uint64_t> counts);

}  // namespace odeon::cli
