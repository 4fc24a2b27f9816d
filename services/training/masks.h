#pragma once

// Between a seat's moves and the actions of a mask. All of it is for a seat that is due, and passes
// on what the rules throw.

#include <cstdint>
#include <optional>
#include <span>

#include "odeon/services/training/episode.h"
#include "odeon/services/training/plan.h"

namespace odeon::training {

// Sets the bits of the legal actions after `picks`, in `plan.mask_bytes()` bytes that are 0.
void WriteMask(const Plan& plan, const Episode& episode, int seat, std::span<const int32_t> picks,
               char* mask);

// Whether that mask has `pick`, which is below its length.
bool AllowsPick(const Plan& plan, const Episode& episode, int seat, std::span<const int32_t> picks,
                int32_t pick);

// The move of legal picks, in the seat's terms. Nothing while more are needed.
std::optional<Move> MoveOfPicks(const Plan& plan, std::span<const int32_t> picks);

}  // namespace odeon::training
