#include "odeon/services/runner/game_cache.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <limits>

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
  Key asked{name, version, settings, given ? given->outline.digest : ""};
  if (std::shared_ptr<const HostedGame> known = FindKnown(asked)) return known;

  const int wanted = static_cast<int>(std::min<uint32_t>(version, std::numeric_limits<int>::max()));
  absl::StatusOr<std::shared_ptr<const Game>> rules =
      catalogue_.Build(name, wanted, settings, std::move(given));
  if (!rules.ok()) return rules.status();
  auto built = std::make_shared<HostedGame>();
  built->rules = *std::move(rules);
  Write(built->rules->schema(), built->schema);
  const std::string bytes = built->schema.SerializeAsString();
  built->schema_key = XXH3_64bits(bytes.data(), bytes.size());
  return Keep(std::move(asked), std::move(built));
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
