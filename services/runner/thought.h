#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "odeon/engine/viewer.h"
#include "odeon/services/runner/fixture.h"
#include "odeon/services/runner/instant.h"
#include "odeon/storage/match_id.h"

namespace odeon {
class Controller;
}  // namespace odeon

namespace odeon::hosting {

// One decision of a bot that the server runs. It has a copy of all that it needs, so the match may
// go on or end meanwhile. One thread has it at a time, but any may set `cancelled`.
struct Thought {
  struct Outcome {
    std::optional<Move> move;  // In the seat's own terms. Nothing where it declined.
    bool resigns = false;
    std::vector<log::v1::Note> notes;
    Micros took{};
    std::optional<std::string> failure;
  };

  // Asks the bot and fills in `outcome`, unless it is cancelled or the server is stopping.
  void Think(const std::atomic<bool>& stopping);

  int seat() const { return viewer.who(); }

  MatchId match;
  std::shared_ptr<const Fixture> fixture;
  std::shared_ptr<Controller> bot;
  bool searches = false;
  uint32_t decision = 0;
  // The bot learns of the state through the viewer alone.
  std::shared_ptr<const State> state;
  Viewer viewer;
  std::vector<Event> events;
  // These run from when it starts to think.
  std::optional<Micros> time_left;
  std::optional<Micros> bank;

  std::atomic<bool> cancelled = false;
  std::optional<Outcome> outcome;
};

using Thoughts = std::vector<std::shared_ptr<Thought>>;

}  // namespace odeon::hosting
