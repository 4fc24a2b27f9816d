#pragma once

#include <absl/status/statusor.h>

#include <functional>
#include <istream>
#include <memory>
#include <string>

#include "odeon/services/runner/limits.h"
#include "odeon/services/runner/log_builder.h"
#include "odeon/services/runner/replayer.h"
#include "odeon/v1/replays.pb.h"

namespace odeon::hosting {

// A match of a replay file, which has been played again.
struct FileMatch {
  MatchId id;
  v1::Match match;
  // The reading's, or one that has the file's worlds and games, where the match needs those.
  std::shared_ptr<GameCache> games;
  int64_t log_bytes = 0;
  absl::Status verdict;  // The rest is of use only if this is OK.
  uint64_t deal = 0;
  v1::SeedProof proof;
  BuiltLog log;  // Empty unless it was asked for.

  // It borrows this object.
  LogSource source() const;
};

// A world of a replay file, which has been checked against its digest.
struct FileWorld {
  const std::string& name;
  const Levels& levels;
  int64_t packed_bytes = 0;
};

struct FileReading {
  GameCache& games;
  const Limits& limits;
  // Whose logs are kept. Without it, memory does not grow with a match's length.
  std::function<bool(const MatchId&)> keeps_log;
  // Asked between the parts of a long log.
  std::function<bool()> cancelled;
  // Called before the first match in that world is visited. An error ends the reading.
  std::function<absl::Status(const FileWorld&)> on_world;
  // The same for an uploaded game, which has been checked against its version.
  std::function<absl::Status(const GameDefinition&)> on_game;
};

// Visits each match in turn. Fails with the first error that `visit` returns, or that is the file's
// and no one match's.
absl::Status ReadReplayFile(std::istream& file, const FileReading& reading,
                            const std::function<absl::Status(FileMatch&)>& visit);

}  // namespace odeon::hosting
