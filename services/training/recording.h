#pragma once

#include <absl/status/status.h>

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "odeon/services/runner/log_builder.h"
#include "odeon/services/training/plan.h"
#include "odeon/storage/store.h"

namespace odeon::training {

// The log of an episode that is to be stored. It plays a match of its own alongside, so that what
// it holds is what a replay will meet. Nothing here throws: if the rules fail, the log is too long
// or memory is short, it ends as an aborted match and ignores the rest. It borrows the plan.
class Recording {
 public:
  // Null if the budget has no room. There is a label for each seat.
  static std::unique_ptr<Recording> Begin(const Plan& plan, const Seed& seed, bool seed_given,
                                          const std::vector<std::string>& labels);

  // The move is in the seat's terms.
  void Answer(int seat, std::optional<Move> move);
  void EnterWorld(const std::shared_ptr<const World>& world);
  // The seats are rising.
  void Forfeit(std::span<const int> seats, const std::string& reason);
  void Stop(const std::string& reason);

  uint64_t log_bytes() const { return log_.size(); }
  // Once it has ended.
  void WriteTo(const MatchId& id, Writes& writes) const;

 private:
  Recording(const Plan& plan, const Seed& seed);

  template <class Input>
  void Take(log::v1::Entry& entry, Input input);

  hosting::Fixture fixture_;
  uint64_t deal_ = 0;
  Claim claim_;
  hosting::Match match_;
  hosting::News news_;
  hosting::BuiltLog log_;
  uint64_t claimed_log_bytes_ = 0;
};

}  // namespace odeon::training
