#pragma once

#include <absl/status/statusor.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "odeon/bots/controller.h"
#include "odeon/services/runner/fixture.h"
#include "odeon/services/training/claim.h"
#include "odeon/services/training/tensors/encoder.h"
#include "odeon/services/training/tensors/picks.h"
#include "odeon/v1/training.pb.h"

namespace odeon::training {

struct Opponent {
  std::optional<Entrant> bot;  // Without one, the client plays it.
  std::string label;
  double up_to = 1;  // The chance that it or an earlier one is drawn.
};

// All that is settled about a batch when it is opened.
struct Plan {
  // The whole of `record_share`.
  static constexpr uint64_t kEveryEpisode = uint64_t{1} << 32U;

  const Game& game() const { return *fixture->game->rules; }
  const Schema& schema() const { return game().schema(); }
  int seats() const { return fixture->seats(); }
  size_t mask_bytes() const { return (layout.actions() + 7) / 8; }
  // Of a row's flags, numbers and mask.
  size_t tensor_bytes() const {
    return encoder.flag_bytes() + encoder.number_bytes() + mask_bytes();
  }

  // The memory that a copy of an episode may come to hold, apart from its world.
  int64_t EpisodeBytes() const;
  // That of an environment, with its bots and its rows.
  int64_t EnvironmentBytes() const;

  std::shared_ptr<const hosting::Fixture> fixture;
  Account account;
  v1::Layout layout;
  tensors::Encoder encoder;
  std::vector<std::vector<tensors::Digit>> digits;  // By action, if the learner makes picks.
  std::vector<Opponent> opponents;
  std::optional<int> seat;
  v1::Autoreset autoreset = v1::AUTORESET_NEXT_STEP;
  int frame_skip = 1;
  uint64_t record_share = 0;
  bool refuse_illegal = false;
  bool report_all = false;
  bool keep_events = false;
};

// What plans are made from.
struct Planner {
  absl::Status Describe(const hosting::Caller& caller, const v1::GetLayoutRequest& request,
                        v1::GetLayoutResponse& response) const;
  // Checks all of the request. Both may block.
  absl::StatusOr<Plan> PlanOf(const hosting::Caller& caller, const v1::Open& open) const;

  hosting::GameCache& games;
  const hosting::Limits& limits;
  hosting::Budget& budget;
};

}  // namespace odeon::training
