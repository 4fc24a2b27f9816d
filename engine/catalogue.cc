#include "odeon/engine/catalogue.h"

#include <fmt/core.h>

#include <utility>

#include "odeon/engine/nearest.h"

namespace odeon {

absl::StatusOr<std::shared_ptr<const Game>> BuildGame(const GameDefinition& definition,
                                                      const Settings& settings) {
  try {
    GameBuilder builder(definition.name, definition.version, definition.summary, settings);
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
  if (game == games_.end()) {
    std::vector<std::string> known;
    known.reserve(games_.size());
    for (const auto& [each, versions] : games_) known.push_back(each);
    return absl::NotFoundError(UnknownName("game", name, known));
  }
  const GameDefinition& latest = game->second.rbegin()->second;
  if (version == kLatest) return &latest;
  const auto found = game->second.find(version);
  if (found != game->second.end()) return &found->second;
  return absl::NotFoundError(
      fmt::format("{} has no version {}; the latest is {}", name, version, latest.version));
}

absl::StatusOr<std::shared_ptr<const Game>> Catalogue::Build(std::string_view name, int version,
                                                             const Settings& settings) const {
  const absl::StatusOr<const GameDefinition*> definition = Find(name, version);
  if (!definition.ok()) return definition.status();
  return BuildGame(**definition, settings);
}

std::vector<const GameDefinition*> Catalogue::Latest() const {
  std::vector<const GameDefinition*> latest;
  latest.reserve(games_.size());
  for (const auto& [name, versions] : games_) latest.push_back(&versions.rbegin()->second);
  return latest;
}

}  // namespace odeon
