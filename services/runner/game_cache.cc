#include "odeon/services/runner/game_cache.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "odeon/engine/scene_keys.h"
#include "odeon/proto/schema_message.h"

namespace odeon::hosting {

absl::StatusOr<std::shared_ptr<const HostedGame>> GameCache::Get(const std::string& name,
                                                                 uint32_t version,
                                                                 const Settings& settings,
                                                                 const std::string& world) {
  std::optional<GivenWorld> given;
  if (!world.empty()) {
    absl::StatusOr<GivenWorld> found =
        find_world_ ? find_world_(world) : absl::NotFoundError("no world is at hand");
    if (!found.ok()) return found.status();
    given = *std::move(found);
  }
  // The latest of an uploaded game changes, so it is never kept under that name.
  if (version == Catalogue::kLatest && uploads_ != nullptr && !catalogue_.Find(name).ok()) {
    const absl::StatusOr<int> latest = uploads_->LatestVersion(name);
    if (!latest.ok()) return latest.status();
    version = *latest;
  }
  Key asked{name, version, settings, given ? given->outline.digest : ""};
  if (std::shared_ptr<const HostedGame> known = FindKnown(asked)) return known;
  absl::StatusOr<std::shared_ptr<const HostedGame>> built =
      Build(name, VersionOf(version), settings, std::move(given));
  if (!built.ok()) return built.status();
  return Keep(std::move(asked), *std::move(built));
}

absl::StatusOr<std::shared_ptr<const HostedGame>> GameCache::Build(
    const std::string& name, int version, const Settings& settings,
    std::optional<GivenWorld> world) const {
  auto built = std::make_shared<HostedGame>();
  absl::StatusOr<const GameDefinition*> definition = catalogue_.Find(name, version);
  if (!definition.ok() && uploads_ != nullptr) {
    absl::StatusOr<std::shared_ptr<const GameDefinition>> upload = uploads_->Load(name, version);
    if (!upload.ok()) return upload.status();
    built->upload = *std::move(upload);
    definition = built->upload.get();
  }
  if (!definition.ok()) return definition.status();
  absl::StatusOr<std::shared_ptr<const Game>> rules =
      BuildGame(**definition, settings, std::move(world));
  if (!rules.ok()) return rules.status();
  built->rules = *std::move(rules);
  Write(built->rules->schema(), built->schema);
  built->schema.set_uploaded(built->upload != nullptr);
  if (const std::string& source = (*definition)->source; !source.empty()) {
    Write(Metadata{.key = std::string(kGameFileKey), .value = source},
          *built->schema.add_metadata());
  }
  const std::string bytes = built->schema.SerializeAsString();
  built->schema_key = XXH3_64bits(bytes.data(), bytes.size());
  return built;
}

std::shared_ptr<const HostedGame> GameCache::FindKnown(const Key& key) {
  const std::scoped_lock lock(mutex_);
  for (const auto& [asked, game] : recent_) {
    if (asked == key) return game;
  }
  const auto found = in_use_.find(key);
  return found == in_use_.end() ? nullptr : found->second.lock();
}

std::shared_ptr<const HostedGame> GameCache::Keep(Key asked,
                                                  std::shared_ptr<const HostedGame> built) {
  const Schema& schema = built->rules->schema();
  const std::scoped_lock lock(mutex_);
  std::weak_ptr<const HostedGame>& shared =
      in_use_[{schema.name, schema.version, schema.ChangedSettings(), std::get<3>(asked)}];
  if (std::shared_ptr<const HostedGame> earlier = shared.lock()) built = std::move(earlier);
  shared = built;

  recent_.emplace_front(std::move(asked), built);
  if (recent_.size() > kRecent) recent_.pop_back();
  if (in_use_.size() > sweep_at_) {
    std::erase_if(in_use_, [](const auto& each) { return each.second.expired(); });
    sweep_at_ = 2 * (in_use_.size() + kRecent);
  }
  return built;
}

}  // namespace odeon::hosting
