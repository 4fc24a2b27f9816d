#pragma once

#include <absl/status/status.h>

#include "odeon/services/runner/live_deals.h"
#include "odeon/storage/store.h"
#include "odeon/v1/replays.pb.h"

namespace odeon::hosting {

class GameLibrary;
class WorldLibrary;

// Writes one page of a replay file. NotFound if the request names a match that has not ended.
absl::Status ExportPage(Store& store, GameLibrary& games, WorldLibrary& worlds,
                        const LiveDeals& deals, const Caller& caller,
                        const v1::ExportReplaysRequest& request,
                        v1::ExportReplaysResponse& response);

}  // namespace odeon::hosting
