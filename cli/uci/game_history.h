#pragma once

#include <string>

#include "odeon/bots/controller.h"

namespace odeon::cli::uci {

// The moves of a game of chess that one seat has heard of. An engine needs them, and not only the
// position, to see a repetition coming.
class GameHistory {
 public:
  // Takes each of the seat's turns, in order. If moves are missing, as in a fork, the history
  // begins anew from this turn's position.
  void Follow(const Turn& turn);

  // The "position" command.
  std::string Command() const;

 private:
  std::string first_fen_;
  std::string moves_;
  int move_count_ = 0;
};

}  // namespace odeon::cli::uci
