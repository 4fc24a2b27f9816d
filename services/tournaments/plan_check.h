#pragma once

// Finds what is wrong with a plan before any of its games is played. Both calls may block.

#include <absl/status/status.h>

#include <vector>

#include "odeon/services/tournaments/grounds.h"
#include "odeon/services/tournaments/ledger.h"

namespace odeon::tournaments {

struct Examination {
  std::vector<v1::Mistake> mistakes;
  log::v1::Founding founding;  // Whole only where there is no mistake.
};

Examination Examine(const v1::TournamentPlan& plan, const Grounds& grounds, bool players_exist);

// For one that is to be added.
absl::Status CheckNewcomer(const Ledger& ledger, const v1::Entrant& entrant,
                           const Grounds& grounds);

}  // namespace odeon::tournaments
