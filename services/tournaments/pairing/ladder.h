#pragma once

#include <span>
#include <vector>

#include "odeon/services/tournaments/pairing/table.h"

namespace odeon::pairing {

struct Climber {
  double elo = 0;
  bool present = false;
  int room = 0;       // How many more tables it can be given now.
  bool leads = true;  // A table needs one who does.
};

// Seats those who are present by rating, and keeps each one's share of the tables bounded.
class Ladder {
 public:
  explicit Ladder(int seats);

  // At most `most` new tables. Climbers keep their numbers from call to call, and more may come.
  std::vector<Table> Seat(std::span<const Climber> climbers, int most);
};

}  // namespace odeon::pairing
