#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "odeon/services/runner/thought.h"
#include "odeon/services/runner/timekeeper.h"

namespace odeon::hosting {

// The bots that the server runs in one match, and which of them are thinking.
class BotSeats {
 public:
  // Each bot's chance follows from `seed` and tells nothing of it.
  BotSeats(const MatchId& id, std::shared_ptr<const Fixture> fixture, const Seed& seed);
  // Cancels what is being thought.
  ~BotSeats();
  BotSeats(const BotSeats&) = delete;
  BotSeats& operator=(const BotSeats&) = delete;

  // Adds a thought for each open prompt that has had none, once its bot is free, and cancels those
  // that can no longer be played. Where the first answer takes the step, bots get their turns one
  // at a time and by lot, since the least seat would win every race.
  void Ask(const Match& match, const Timekeeper& times, Instant now, Thoughts& thoughts);
  // It has come back, which frees its bot.
  void Finish(const Thought& thought);

 private:
  struct Bot {
    int seat = 0;
    std::shared_ptr<Controller> controller;
    uint32_t asked = 0;  // The latest decision.
    std::shared_ptr<Thought> thinking;
  };

  std::shared_ptr<Thought> ThoughtOf(const Bot& bot, const Match& match,
                                     std::shared_ptr<const State> state) const;

  MatchId id_;
  std::shared_ptr<const Fixture> fixture_;
  FastChance lots_;
  std::vector<Bot> bots_;  // By seat, rising.
};

}  // namespace odeon::hosting
