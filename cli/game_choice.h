#pragma once

#include <absl/status/statusor.h>

#include <memory>
#include <string>

#include "odeon/cli/context.h"
#include "odeon/cli/usage.h"
#include "odeon/cli/world_choice.h"
#include "odeon/engine/game.h"

namespace odeon {
struct MatchOptions;
}

namespace odeon::cli {

// A game, its settings and its world, as the command line gives them. One that is unknown is wrong
// usage.
struct GameChoice {
  Parameter Argument();
  Parameter SetFlag();

  bool IsFile(const Context& context) const;

  // To run in this process: a file's game, one of this program's own, or else an uploaded one.
  absl::StatusOr<GameDefinition> Find(Context& context) const;
  absl::StatusOr<std::shared_ptr<const Game>> Build(Context& context) const;

  // To play on the server, which is sent any file of the game or the world. Writes what is played.
  absl::Status OnServer(Context& context, MatchOptions& matches);

  std::string word;  // NAME, NAME@VERSION or a file.
  Settings settings;
  WorldChoice world;
};

// The server's schema of what is to be played.
absl::StatusOr<Schema> FetchSchema(Context& context, const MatchOptions& matches);

// Whether a server is named, or the data folder has been used. Else no game can have been uploaded.
bool MayHaveUploads(const Context& context);

// "X", or "player 2" where actors go by their numbers.
std::string SeatName(const Schema& schema, int seat);

}  // namespace odeon::cli
