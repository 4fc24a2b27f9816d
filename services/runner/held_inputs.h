#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "odeon/services/runner/match.h"

namespace odeon::hosting {

// The answers that wait for a real-time match's next tick: at most one for each seat. Their
// `decision` is the seat's own rising number. Nothing here is stored, or has been acknowledged.
class HeldInputs {
 public:
  struct Input {
    int seat = 0;
    Answered answer;
  };

  // The seat's latest, held or not. Its number is 0 before the first.
  const Answered& LatestOf(int seat) const;
  bool Holds(int seat) const { return seat < std::ssize(seats_) && seats_[seat].arrival != 0; }

  // Replaces any that the seat had here.
  void Hold(int seat, const Answered& answer);
  // The seat has been taken again, or has left. Its numbers may start anew.
  void Forget(int seat);
  // In the order of their arrival.
  std::vector<Input> TakeAll();

 private:
  struct Seat {
    Answered latest;
    uint64_t arrival = 0;  // 0 unless it is held.
  };

  std::vector<Seat> seats_;
  uint64_t arrivals_ = 0;
};

}  // namespace odeon::hosting
