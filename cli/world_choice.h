#pragma once

#include <absl/status/statusor.h>

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "odeon/cli/context.h"
#include "odeon/cli/usage.h"
#include "odeon/worlds/outline.h"

namespace odeon::v1 {
class StoredWorld;
}

namespace odeon::cli {

// A world's file, once it has been read.
struct WorldFile {
  // An error names the file and the cause.
  static absl::StatusOr<WorldFile> Read(const std::string& path);

  // What a server would call it.
  v1::StoredWorld About() const;
  // It gives up its levels first.
  absl::StatusOr<v1::StoredWorld> Upload(Context& context, const std::string& stem = "") &&;

  Levels levels;
  // Paths and bytes: its own, and then those of the companions that it needs.
  std::vector<std::pair<std::string, std::string>> files;
};

// A stored world or a file, as the command line gives it. A name that is unknown is wrong usage.
struct WorldChoice {
  Parameter Argument(bool takes_file = true);
  Parameter Flag();
  Parameter LevelFlag(std::string help);

  // No name has a dot or a slash.
  bool is_file() const;
  // For a game of this program's. A stored one is downloaded. Nothing if none was given.
  absl::StatusOr<std::optional<GivenWorld>> Load(Context& context) const;
  // For a game of the server's: what that knows it by, or "" if none was given. A file is uploaded,
  // unless the server has it, and `word` is then its digest.
  absl::StatusOr<std::string> OnServer(Context& context);
  // Of a file: the one that --level names.
  absl::StatusOr<std::shared_ptr<const World>> LevelOf(const WorldFile& file) const;

  std::string word;
  uint32_t level = 0;  // From 1, or 0 if it is not given.
};

}  // namespace odeon::cli
