#pragma once

#include <absl/status/statusor.h>

#include <algorithm>
#include <cstdint>
#include <deque>
#include <functional>
#include <limits>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <tuple>
#include <utility>

#include "odeon/engine/catalogue.h"
#include "odeon/v1/game.pb.h"

namespace odeon::hosting {

// A game under one set of settings, with its schema as clients get it.
struct HostedGame {
  std::shared_ptr<const Game> rules;
  v1::Game schema;
  uint64_t schema_key = 0;
  std::shared_ptr<const GameDefinition> upload;  // Null for a game of the catalogue.
};

// Gives a stored world by its name or digest, without loading it. It may block.
using WorldFinder = std::function<absl::StatusOr<GivenWorld>(const std::string& name)>;

// The games that are not in a catalogue. Its calls may block.
class UploadedGames {
 public:
  virtual ~UploadedGames() = default;

  // Each is NotFound, with a line for a user, if there is no such game.
  virtual absl::StatusOr<int> LatestVersion(const std::string& name) = 0;
  virtual absl::StatusOr<std::shared_ptr<const GameDefinition>> Load(const std::string& name,
                                                                     int version) = 0;
};

// From a version as messages have it.
inline int VersionOf(uint32_t version) {
  return static_cast<int>(std::min<uint32_t>(version, std::numeric_limits<int>::max()));
}

// Builds games, so that matches with equal settings and worlds share one. It holds those in use and
// a few recent ones. Safe on any thread.
class GameCache {
 public:
  // Without a finder it knows no world. It borrows `uploads`, and asks it for what the catalogue
  // lacks.
  explicit GameCache(Catalogue catalogue, WorldFinder find_world = nullptr,
                     UploadedGames* uploads = nullptr)
      : catalogue_(std::move(catalogue)), find_world_(std::move(find_world)), uploads_(uploads) {}

  const Catalogue& catalogue() const { return catalogue_; }

  // Fails as Catalogue::Build, the finder or the uploads do, and may take as long.
  absl::StatusOr<std::shared_ptr<const HostedGame>> Get(const std::string& name, uint32_t version,
                                                        const Settings& settings,
                                                        const std::string& world = "");

 private:
  using Key = std::tuple<std::string, uint32_t, Settings, std::string>;
  static constexpr size_t kRecent = 32;

  absl::StatusOr<std::shared_ptr<const HostedGame>> Build(const std::string& name, int version,
                                                          const Settings& settings,
                                                          std::optional<GivenWorld> world) const;
  std::shared_ptr<const HostedGame> FindKnown(const Key& key);
  std::shared_ptr<const HostedGame> Keep(Key asked, std::shared_ptr<const HostedGame> built);

  const Catalogue catalogue_;
  const WorldFinder find_world_;
  UploadedGames* const uploads_;
  std::mutex mutex_;
  std::map<Key, std::weak_ptr<const HostedGame>> in_use_;  // By the settings that were changed.
  size_t sweep_at_ = 2 * kRecent;
  std::deque<std::pair<Key, std::shared_ptr<const HostedGame>>> recent_;  // As they were asked for.
};

}  // namespace odeon::hosting
