#include "odeon/engine/catalogue.h"

#include <fmt/core.h>

#include <utility>

#include "odeon/engine/nearest.h"

namespace odeon {
namespace {

template <class Map>
std::vector<std::string> NamesIn(const Map& map) {
  std::vector<std::string> names;
  names.reserve(map.size());
  for (const auto& entry : map) names.push_back(entry.first);
  return names;
}

}  // namespace

absl::StatusOr<std::shared_ptr<const Game>> BuildGame(const GameDefinition& definition,
                                                      const Settings& settings,
                                                      std::optional<GivenWorld> world) {
  try {
    GameBuilder builder(definition.name, definition.version, definition.summary, settings,
                        std::move(world));
    definition.declare(builder);
    return std::make_shared<const Game>(std::move(builder).Finish());
  } catch (const SettingError& error) {
    return absl::InvalidArgumentError(error.what());
  } catch (const std::exception& error) {
    return absl::InternalError(fmt::format("{}: {}", definition.name, error.what()));
  }
}

void Catalogue::Add(GameDefinition definition) {
  if (definition.version < 1) throw RuleError(definition.name + ": versions start at 1");
  std::map<int, GameDefinition>& versions = games_[definition.name];
  const int version = definition.version;
  if (versions.contains(version)) {
    throw RuleError(fmt::format("{} version {} is added twice", definition.name, version));
  }
  versions.emplace(version, std::move(definition));
}

absl::StatusOr<const GameDefinition*> Catalogue::Find(std::string_view name, int version) const {
  const auto game = games_.find(name);
  if (game == games_.end()) return absl::NotFoundError(UnknownName("game", name, NamesIn(games_)));
  const GameDefinition& latest = game->second.rbegin()->second;
  if (version == kLatest) return &latest;
  const auto found = game->second.find(version);
  if (found != game->second.end()) return &found->second;
  return absl::NotFoundError(
      fmt::format("{} has no version {}; the latest is {}", name, version, latest.version));
}

absl::StatusOr<std::shared_ptr<const Game>> Catalogue::Build(
    std::string_view name, int version, const Settings& settings,
    std::optional<GivenWorld> world) const {
  const absl::StatusOr<const GameDefinition*> definition = Find(name, version);
  if (!definition.ok()) return definition.status();
  return BuildGame(**definition, settings, std::move(world));
}

std::vector<const GameDefinition*> Catalogue::Latest() const {
  std::vector<const GameDefinition*> latest;
  latest.reserve(games_.size());
  for (const auto& [name, versions] : games_) latest.push_back(&versions.rbegin()->second);
  return latest;
}

void Catalogue::AddGenerator(GeneratorDefinition definition) {
  const std::string name = definition.name;
  if (!generators_.emplace(name, std::move(definition)).second) {
    throw RuleError(fmt::format("the generator {} is added twice", name));
  }
}

absl::StatusOr<const GeneratorDefinition*> Catalogue::FindGenerator(std::string_view name) const {
  const auto found = generators_.find(name);
  if (found != generators_.end()) return &found->second;
  return absl::NotFoundError(UnknownName("generator", name, NamesIn(generators_)));
}

}  // namespace odeon
