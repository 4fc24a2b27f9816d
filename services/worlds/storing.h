#pragma once

// Levels as rows of a WorldStore. Row 0 of a level is its measures, and the others are its parts.
// Levels count from 0. All of this throws WorldError.

#include <functional>
#include <memory>
#include <span>

#include "odeon/services/worlds/world_cache.h"
#include "odeon/storage/world_store.h"
#include "odeon/v1/worlds.pb.h"
#include "odeon/worlds/outline.h"

namespace odeon::hosting {

// Hands `append` the rows, a few at a time. `limit_bytes` holds for the levels' encodings.
void WriteLevels(const Levels& levels, int64_t limit_bytes, const Cancelled& cancelled,
                 const OnProgress& on_progress,
                 const std::function<void(std::span<const WorldRow>)>& append);

v1::Level ReadMeasures(WorldStore& store, int64_t id, int level);
// Checks its digest.
std::shared_ptr<const World> ReadLevel(WorldStore& store, int64_t id, int level,
                                       const WorldCache::Loading& loading);

// Where the reading of a world's parts goes on.
struct PartPosition {
  int level = 0;
  int part = 1;

  std::string text() const;
  static std::optional<PartPosition> Parse(std::string_view text);
};

// Visits parts until `visit` returns false. Gives the position after that, or nothing at the end.
std::optional<PartPosition> ReadParts(WorldStore& store, int64_t id, int levels, PartPosition from,
                                      const std::function<bool(v1::WorldPart)>& visit);

}  // namespace odeon::hosting
