#pragma once

#include <map>
#include <string>
#include <vector>

#include "odeon/v1/game_runner.pb.h"
#include "runner/simulation/audit.h"
#include "runner/simulation/dice.h"

namespace odeon::simulation {

// A client that plays its seats as docs/protocol.md says, and repeats whatever gets no answer.
class Bot {
 public:
  struct Habits {
    bool unruly = false;  // It may think too long, resign, or never come.
    bool chatty = false;  // It writes a long note with each move.
  };

  Bot(Dice& dice, Audit& audit, Habits habits) : dice_(dice), audit_(audit), habits_(habits) {}

  void Give(const v1::CreatedMatch& match, uint32_t seat);
  void LoseStream();
  void Hear(const v1::Notice& notice, hosting::Instant now);
  v1::PlayRequest Speak(hosting::Instant now);

  bool done() const;

 private:
  struct Seat {
    std::string match_id;
    uint32_t number = 0;
    std::string token;
    uint32_t handle = 0;
    uint32_t open = 0;                      // The decision that it is to answer.
    std::map<uint32_t, std::string> moves;  // By decision.
    hosting::Instant speaks_at;
    bool ended = false;
  };

  void Hear(Seat& seat, const v1::Receipt& receipt);
  void Answer(const Seat& seat, v1::PlayRequest& frame);

  Dice& dice_;
  Audit& audit_;
  Habits habits_;
  std::vector<Seat> seats_;  // A take's tag is the place of its seat.
  std::map<uint32_t, size_t> by_handle_;
};

}  // namespace odeon::simulation
