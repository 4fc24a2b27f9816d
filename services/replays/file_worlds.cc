#include "odeon/services/replays/file_worlds.h"

#include <fmt/core.h>

#include <map>
#include <utility>

#include "odeon/engine/nearest.h"
#include "odeon/services/worlds/packed_world.h"
#include "odeon/services/worlds/world_cache.h"
#include "odeon/services/worlds/world_text.h"

namespace odeon::hosting {

struct FileWorlds::Shelf {
  Shelf(const Catalogue& catalogue, const Limits& given, std::shared_ptr<UploadedGames> brought)
      : limits(given),
        uploads(std::move(brought)),
        games(
            catalogue, [this](const std::string& digest) { return Find(digest); }, uploads.get()) {
    // Each level has been in memory once already, when its world was checked.
    cache.SetLenient(true);
  }

  absl::StatusOr<GivenWorld> Find(const std::string& digest) const {
    const auto found = worlds.find(digest);
    if (found != worlds.end()) return found->second;
    return absl::DataLossError("the file does not hold the world " + Quoted(digest));
  }

  void Add(const WorldOutline& outline, const std::shared_ptr<const PackedWorld>& packed) {
    const auto load = [this, packed, digest = outline.digest](int level, const Cancelled& stop) {
      const auto unpack = [&](const WorldCache::Loading& loading) {
        std::shared_ptr<const World> world = packed->UnpackLevel(level, loading.cancelled);
        loading.reserve(world->bytes());
        return world;
      };
      return cache.Get({digest, level}, unpack, stop);
    };
    worlds[outline.digest] = {outline, load};
  }

  const Limits limits;
  const std::shared_ptr<UploadedGames> uploads;
  Budget budget{limits};
  WorldCache cache{limits, budget, nullptr};
  std::map<std::string, GivenWorld> worlds;
  GameCache games;
};

FileWorlds::Shelf& FileWorlds::shelf() {
  if (!shelf_)
    shelf_ = std::make_shared<Shelf>(reading_.games.catalogue(), reading_.limits, uploads_);
  return *shelf_;
}

std::shared_ptr<GameCache> FileWorlds::games() {
  GameCache& games = shelf().games;
  return {shelf_, &games};
}

absl::Status FileWorlds::ReadAny(PartReader& parts) {
  const absl::StatusOr<const log::v1::Part*> part = parts.Peek();
  if (!part.ok() || !(*part)->has_world()) return part.status();
  const v1::StoredWorld about = (*part)->world();
  parts.Pop();
  if (shelf().worlds.contains(about.outline().digest())) return Altered("a world comes twice");
  return Attempt([&] { return Read(parts, about); });
}

absl::Status FileWorlds::Read(PartReader& parts, const v1::StoredWorld& about) {
  const Limits& limits = reading_.limits;
  const auto packed = std::make_shared<PackedWorld>(about.outline().digest(), limits.world_bytes);
  for (;; parts.Pop()) {
    const absl::StatusOr<const log::v1::Part*> part = parts.Peek();
    if (!part.ok()) return part.status();
    if (!(*part)->has_world_part()) break;
    packed->Add((*part)->world_part().level(), (*part)->world_part().data());
    if (packed_bytes_ + packed->bytes() > limits.world_bytes) {
      return absl::ResourceExhaustedError(
          fmt::format("the file's worlds are over the limit of {} MiB together, while packed",
                      limits.world_bytes / kMiB));
    }
  }
  packed_bytes_ += packed->bytes();
  const Levels levels = packed->Unpack(reading_.cancelled);
  shelf().Add(OutlineOf(levels), packed);
  return reading_.on_world ? reading_.on_world({about.name(), levels, packed->bytes()})
                           : absl::OkStatus();
}

}  // namespace odeon::hosting
