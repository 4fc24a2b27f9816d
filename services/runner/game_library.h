#pragma once

#include <absl/status/statusor.h>

#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "odeon/engine/catalogue.h"
#include "odeon/services/runner/budget.h"
#include "odeon/services/runner/caller.h"
#include "odeon/services/runner/game_cache.h"
#include "odeon/storage/store.h"
#include "odeon/v1/game_runner.pb.h"

namespace odeon::hosting {

// All of a server's games: those of its catalogue, which always keep their names, and those that
// have been uploaded. Its calls are safe on any thread, and block. It borrows what it is given.
class GameLibrary final : public UploadedGames {
 public:
  // As in AddGameRequest.
  struct Addition {
    bool validate_only = false;
    bool keep_latest = false;
  };

  GameLibrary(Store& store, const Catalogue& catalogue, const Limits& limits, Budget& budget)
      : store_(store), catalogue_(catalogue), limits_(limits), budget_(budget) {}

  // Whoever calls sees to it that the caller may ask.
  absl::Status Add(const Caller& caller, const v1::AddGameRequest& request,
                   v1::AddGameResponse& response);
  absl::Status List(const v1::ListGamesRequest& request, v1::ListGamesResponse& response);
  absl::Status GetSource(const v1::GetGameSourceRequest& request,
                         v1::GetGameSourceResponse& response);

  // For a game that has been read from a file.
  absl::Status Keep(const Caller& caller, const GameDefinition& game, Addition how);
  // Empty unless that version has been uploaded.
  absl::StatusOr<std::string> UploadedSource(const std::string& name, int version);
  absl::StatusOr<bool> HasUploads();
  // NotFound names the nearest known games.
  absl::Status CheckKnown(const std::string& name);

  absl::StatusOr<int> LatestVersion(const std::string& name) override;
  // It counts against the memory budget for as long as it lives.
  absl::StatusOr<std::shared_ptr<const GameDefinition>> Load(const std::string& name,
                                                             int version) override;

 private:
  absl::StatusOr<std::optional<LatestGame>> FindName(const std::string& name);
  absl::StatusOr<GameRecord> FindRecord(const std::string& name, int version);
  absl::Status Unknown(const std::string& name);
  absl::Status CheckName(const Caller& caller, const std::string& name, Addition how);
  absl::Status CheckRoom(const Caller& caller, int64_t bytes);

  Store& store_;
  const Catalogue& catalogue_;
  const Limits& limits_;
  Budget& budget_;
  std::mutex keeping_;  // Names and limits are checked and then used.
};

}  // namespace odeon::hosting
