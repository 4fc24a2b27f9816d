#pragma once

// Places and paths, as requests spell them.

#include <absl/status/statusor.h>

#include <string>

#include "odeon/v1/worlds.pb.h"
#include "odeon/worlds/world.h"

namespace odeon::hosting {

// From "X,Y".
absl::StatusOr<Place> ParsePlace(const std::string& text);
// The index of the level that a request asks for by its number, where 0 is the first.
absl::StatusOr<int> LevelIndex(uint32_t number, int64_t levels);

// Writes one page of the path. It does not look at the request's world and level.
absl::Status WritePath(const World& level, const v1::FindPathRequest& request,
                       const Cancelled& cancelled, v1::FindPathResponse& response);

}  // namespace odeon::hosting
