#pragma once

#include <absl/status/status.h>

#include <array>
#include <cstdint>
#include <optional>
#include <utility>

#include "odeon/engine/game.h"
#include "odeon/log/v1/log.pb.h"
#include "odeon/v1/match.pb.h"

namespace odeon::hosting {

// Gives `start` the terms as its log keeps them, and checks them.
absl::Status WriteAdjudication(const v1::Adjudication& terms, const Game& game,
                               log::v1::Start& start);
// InvalidArgument if the match has terms that are unsound, or do not suit its game or its clock.
absl::Status CheckAdjudication(const log::v1::Start& start, const Game& game);

// Follows the scores that two seats write, and says when the outcome is plain. It is a function of
// a match's inputs, so a replay comes to the same ruling.
class Adjudicator {
 public:
  // The terms have been checked.
  explicit Adjudicator(log::v1::Adjudication terms) : terms_(std::move(terms)) {}

  void Hear(const log::v1::Note& note);
  void Hear(const log::v1::Answer& answer);

  std::optional<log::v1::Ruling> Ruling() const;

 private:
  struct Opinion {
    std::optional<double> score;  // Written since the seat's last answer.
    // For how many of its answers in a row.
    uint32_t ahead = 0;
    uint32_t behind = 0;
    uint32_t level = 0;
  };

  log::v1::Adjudication terms_;
  std::array<Opinion, 2> seats_;
  uint64_t answers_ = 0;  // Of both seats.
};

}  // namespace odeon::hosting
