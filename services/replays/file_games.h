#pragma once

#include <absl/status/statusor.h>

#include <map>
#include <memory>
#include <string>
#include <utility>

#include "odeon/services/replays/file_match.h"
#include "odeon/services/replays/replay_file.h"

namespace odeon::hosting {

// The uploaded games that a replay file has brought so far, kept as their sources.
class FileGames final : public UploadedGames {
 public:
  // Takes and checks the source of the match's game, if that is the next part.
  absl::Status ReadAny(PartReader& parts, const v1::Match& match, const FileReading& reading);
  bool Holds(const v1::Match& match) const { return sources_.contains(KeyOf(match)); }

  absl::StatusOr<int> LatestVersion(const std::string& name) override;
  absl::StatusOr<std::shared_ptr<const GameDefinition>> Load(const std::string& name,
                                                             int version) override;

 private:
  using Key = std::pair<std::string, int>;

  static Key KeyOf(const v1::Match& match) { return {match.game(), VersionOf(match.version())}; }

  std::map<Key, std::string> sources_;
  int64_t bytes_ = 0;
};

}  // namespace odeon::hosting
