#pragma once

#include <absl/status/statusor.h>

#include <memory>
#include <string>

#include "odeon/cli/context.h"
#include "odeon/cli/usage.h"
#include "odeon/cli/world_choice.h"
#include "odeon/engine/game.h"

namespace odeon::cli {

// A game, its settings and its world, as the command line gives them. One that is unknown is wrong
// usage.
struct GameChoice {
  Parameter Argument();
  Parameter SetFlag();

  // From this program's own games.
  absl::StatusOr<std::shared_ptr<const Game>> Build(Context& context) const;
  // From the server's.
  absl::StatusOr<Schema> FetchSchema(Context& context);

  std::string name;
  Settings settings;
  WorldChoice world;
};

// Turns the NotFound of an unknown game into wrong usage.
absl::Status AsUsageIfUnknown(const absl::Status& status);

// "X", or "player 2" where actors go by their numbers.
std::string SeatName(const Schema& schema, int seat);

}  // namespace odeon::cli
