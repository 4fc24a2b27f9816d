#pragma once

#include <absl/status/statusor.h>

#include <string>
#include <vector>

#include "odeon/cli/context.h"
#include "odeon/games/arcade/game_file.h"

namespace odeon::cli {

// A game that is written as JSON, from a file that the command line names.
struct GameFile {
  // As in AddGameRequest.
  struct Addition {
    bool validate_only = false;
    bool keep_latest = false;
  };

  // Fails only if there is nothing to read. A copy of one of this program's games is that game.
  static absl::StatusOr<GameFile> Read(const Context& context, const std::string& path);
  // The same, but with mistakes it tells them on standard error, and fails.
  static absl::StatusOr<GameFile> ReadSound(const Context& context, const std::string& path);

  // One for each mistake, as in "kaboom.json: objects[2].speed: ...".
  std::vector<std::string> MistakeLines() const;
  // Counts them, if there are any.
  absl::Status Verdict() const;
  // For a file without mistakes. Gives the version that the server has it under.
  absl::StatusOr<int> Upload(Context& context, Addition how) const;

  std::string path;
  arcade::GameFile contents;
};

}  // namespace odeon::cli
