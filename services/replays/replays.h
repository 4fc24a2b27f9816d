#pragma once

#include <absl/status/statusor.h>

#include <optional>
#include <vector>

#include "odeon/services/runner/game_cache.h"
#include "odeon/services/runner/live_deals.h"
#include "odeon/storage/store.h"
#include "odeon/v1/replays.pb.h"

namespace odeon::hosting {

class GameLibrary;
class WorldLibrary;

// Opens and deletes the ended matches of a store. Its calls are safe on any thread, and block.
class Replays {
 public:
  Replays(Store& store, GameCache& games, GameLibrary& uploads, WorldLibrary& worlds,
          const LiveDeals& deals)
      : store_(store), games_(games), uploads_(uploads), worlds_(worlds), deals_(deals) {}

  // The caller decides only what is withheld. Whoever calls sees to it that it may ask.
  absl::Status List(const Caller& caller, const v1::ListReplaysRequest& request,
                    v1::ListReplaysResponse& response);
  absl::Status GetResults(const Caller& caller, const v1::BatchGetResultsRequest& request,
                          v1::BatchGetResultsResponse& response);
  absl::Status Get(const Caller& caller, const v1::GetReplayRequest& request,
                   v1::GetReplayResponse& response);
  absl::Status Verify(const Caller& caller, const v1::VerifyReplaysRequest& request,
                      v1::VerifyReplaysResponse& response);
  absl::Status Export(const Caller& caller, const v1::ExportReplaysRequest& request,
                      v1::ExportReplaysResponse& response);
  absl::Status Delete(const Caller& caller, const v1::DeleteReplaysRequest& request,
                      v1::DeleteReplaysResponse& response);

  // If an error is that a match is not among the ended ones, that match. It may be live.
  static std::optional<MatchId> MissingMatch(const absl::Status& status);

 private:
  using Ids = google::protobuf::RepeatedPtrField<std::string>;

  absl::StatusOr<std::vector<MatchRecord>> Find(const Ids& texts);

  Store& store_;
  GameCache& games_;
  GameLibrary& uploads_;
  WorldLibrary& worlds_;
  const LiveDeals& deals_;
};

}  // namespace odeon::hosting
