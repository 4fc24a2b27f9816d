#pragma once

#include <absl/status/statusor.h>

#include <cstdint>
#include <vector>

#include "odeon/v1/worlds.pb.h"
#include "odeon/worlds/world.h"

namespace odeon::hosting {

// Which of a level's chunks are sent, in what order, and what each holds.
struct ChunkPlan {
  // An object, a node or an edge, by its index.
  struct Member {
    int32_t chunk = 0;
    int32_t index = 0;

    friend auto operator<=>(const Member&, const Member&) = default;
  };

  // It does not look at the request's world and level.
  static absl::StatusOr<ChunkPlan> Of(const World& level, const v1::StreamWorldRequest& request);

  int64_t bytes() const;

  int side = 0;
  int chunks = 0;
  std::vector<Place> corners;  // On a grid: the top left cell of each chunk.
  // Each is in the order of sending.
  std::vector<Member> objects;
  std::vector<Member> nodes;
  std::vector<Member> edges;
};

}  // namespace odeon::hosting
