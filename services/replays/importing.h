#pragma once

#include <absl/status/statusor.h>

#include <functional>
#include <istream>

#include "odeon/services/replays/file_match.h"

namespace odeon::hosting {

class GameLibrary;
class WorldLibrary;

// Stores a replay file's matches, games and worlds, once all of the file has been found sound. It
// blocks. One import may run on a store at a time.
struct Import {
  Store& store;
  GameCache& games;
  GameLibrary& uploads;
  WorldLibrary& worlds;
  const Limits& limits;
  // OK for a match that is live or has ended, and NotFound for any other.
  std::function<absl::Status(const MatchId&, v1::Match&)> look_up;
  // Told of matches once they are stored.
  std::function<void(const v1::ImportReplaysResponse&)> report;
  std::function<bool()> cancelled;

  // It reads the file twice.
  absl::Status Run(std::istream& file) const;
};

}  // namespace odeon::hosting
