#pragma once

#include <absl/status/statusor.h>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace odeon {

struct WorldRecord {
  int64_t id = 0;      // Never used for another.
  std::string digest;  // Empty for a draft: one that is not yet whole, or is partly erased.
  std::string summary;

  friend bool operator==(const WorldRecord&, const WorldRecord&) = default;
};

struct WorldRow {
  int level = 0;
  int part = 0;
  std::string bytes;
};

// The part of a Store that holds worlds, as summaries and rows that it does not understand. Each
// write is a commit of its own, and other commits wait for it.
class WorldStore {
 public:
  virtual ~WorldStore() = default;

  // With the drafts, by id.
  virtual absl::StatusOr<std::vector<WorldRecord>> Records() = 0;
  // Nothing if there is no such row.
  virtual absl::StatusOr<std::optional<std::string>> Row(int64_t id, int level, int part) = 0;
  // Whether the store holds an ended match whose record has this world.
  virtual absl::StatusOr<bool> WasPlayedIn(const std::string& digest) = 0;

  // Gives the id of a new draft.
  virtual absl::StatusOr<int64_t> Begin() = 0;
  // All or nothing.
  virtual absl::Status Append(int64_t id, std::span<const WorldRow> rows) = 0;
  // Replaces the record of that id. AlreadyExists if another has its digest.
  virtual absl::Status Save(const WorldRecord& record) = 0;
  // Makes it a draft and deletes a few of its rows. False once nothing of it is left.
  virtual absl::StatusOr<bool> Erase(int64_t id) = 0;
};

}  // namespace odeon
