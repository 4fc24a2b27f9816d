#pragma once

#include <optional>
#include <span>
#include <vector>

#include "odeon/services/tournaments/pairing/table.h"

namespace odeon::pairing {

struct SwissPlayer {
  double points = 0;
  std::vector<int> opponents;  // Once for each round in which they met; -1 for one who has left.
  int first_seat_lead = 0;     // The games that it had in the first seat, less those in the second.
  bool was_first = false;      // In its latest game.
  int free_rounds = 0;         // Its byes, and the rounds for which it was not there.
};

struct SwissRound {
  std::vector<Table> tables;  // From the top.
  std::optional<int> bye;
  int repeats = 0;  // Tables of players who have met, since no pairing avoids that.
};

// Pairs all of `players`, who stand in the order of their seeding. `rounds_after` are to follow.
// It takes at most 2,000 players. docs/formats.md gives the criteria.
SwissRound PairSwiss(std::span<const SwissPlayer> players, int rounds_after);

}  // namespace odeon::pairing
