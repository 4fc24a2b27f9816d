#pragma once

#include <absl/status/statusor.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace odeon {

// One version of an uploaded game.
struct GameRecord {
  std::string name;
  int version = 0;
  std::string summary;
  std::string creator;
  std::string source;

  friend bool operator==(const GameRecord&, const GameRecord&) = default;
};

// What a name means now.
struct LatestGame {
  std::string name;
  int version = 0;
  std::string summary;
  std::string owner;  // The creator of the name's first version. It never changes.

  friend bool operator==(const LatestGame&, const LatestGame&) = default;
};

struct GameTotals {
  int64_t versions = 0;
  int64_t source_bytes = 0;

  friend bool operator==(const GameTotals&, const GameTotals&) = default;
};

// The part of a Store that holds uploaded games, whose sources it does not understand. A version is
// never changed or deleted. Each write is a commit of its own.
class GameStore {
 public:
  virtual ~GameStore() = default;

  // The first of a name becomes its latest. Where the name and version are taken it changes
  // nothing, and is AlreadyExists unless the source is the same.
  virtual absl::Status AddGame(const GameRecord& record) = 0;
  // NotFound if there is no such version.
  virtual absl::Status MakeLatest(const std::string& name, int version) = 0;

  virtual absl::StatusOr<std::optional<GameRecord>> FindGame(const std::string& name,
                                                             int version) = 0;
  // The first `limit` names from `first` on, in the order of their bytes.
  virtual absl::StatusOr<std::vector<LatestGame>> LatestGames(const std::string& first,
                                                              int limit) = 0;
  // Of one creator, or of all.
  virtual absl::StatusOr<GameTotals> Totals(const std::optional<std::string>& creator) = 0;
};

}  // namespace odeon
