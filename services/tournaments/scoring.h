#pragma once

// What settled games come to for their entrants.

#include <cstdint>
#include <span>
#include <vector>

#include "odeon/services/tournaments/ledger.h"
#include "odeon/services/tournaments/ratings/evidence.h"

namespace odeon::tournaments {

// One entrant's part in a contest, which is a game or, in a game for one seat, a whole set.
struct Showing {
  int entrant = 0;
  uint32_t team = 0;
  int32_t value = 0;
  bool forfeited = false;
  bool rated = true;

  // 1 if it did better, and a half if they are level. Two who have forfeited both get 0.
  double ScoreAgainst(const Showing& other) const {
    if (forfeited || other.forfeited) return forfeited ? 0 : 1;
    return value == other.value ? 0.5 : value > other.value ? 1 : 0;
  }
};

// In the order of the seats, or of the set's games. Empty where the contest does not count, or not
// yet.
using Contest = std::vector<Showing>;

Contest ContestOf(const Ledger& ledger, uint32_t game);
// The same for each of a set's.
std::vector<Contest> ContestsOf(const Ledger& ledger, const Ledger::Set& set);

// Points are whole numbers of this many parts, so that their sums do not depend on the order.
int64_t PartsOfPoint(const Ledger& ledger);
int64_t PointsOf(const Terms& terms, const Contest& contest, size_t place, int64_t parts);

// Adds the comparisons that ratings go by.
void AddMeetings(const Terms& terms, const Contest& contest,
                 std::vector<ratings::Meeting>& meetings);

}  // namespace odeon::tournaments
