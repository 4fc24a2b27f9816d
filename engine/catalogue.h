#pragma once

#include <absl/status/statusor.h>

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "odeon/engine/game.h"
#include "odeon/engine/game_builder.h"
#include "odeon/engine/generator.h"

namespace odeon {

// A game before its settings are known. Released rules never change: add a version beside them, so
// that old replays still open.
struct GameDefinition {
  std::string name;
  int version = 1;
  std::string summary;
  std::function<void(GameBuilder&)> declare;
  // The JSON of a game that is written as data. Empty for one in C++.
  std::string source;
};

// InvalidArgument for wrong settings or a world that does not suit it; Internal for a mistake in
// the declaration.
absl::StatusOr<std::shared_ptr<const Game>> BuildGame(const GameDefinition& definition,
                                                      const Settings& settings = {},
                                                      std::optional<GivenWorld> world = {});

// Games by name and version, and generators of worlds by name.
class Catalogue {
 public:
  static constexpr int kLatest = 0;

  // Throws RuleError if it already holds that name and version.
  void Add(GameDefinition definition);

  // NotFound names the nearest known games.
  absl::StatusOr<const GameDefinition*> Find(std::string_view name, int version = kLatest) const;
  absl::StatusOr<std::shared_ptr<const Game>> Build(std::string_view name, int version,
                                                    const Settings& settings,
                                                    std::optional<GivenWorld> world = {}) const;
  // The latest version of each game, by name.
  std::vector<const GameDefinition*> Latest() const;

  // Throws RuleError if it already holds that name.
  void AddGenerator(GeneratorDefinition definition);
  // NotFound names the nearest known ones.
  absl::StatusOr<const GeneratorDefinition*> FindGenerator(std::string_view name) const;
  const std::map<std::string, GeneratorDefinition, std::less<>>& generators() const {
    return generators_;
  }

 private:
  std::map<std::string, std::map<int, GameDefinition>, std::less<>> games_;
  std::map<std::string, GeneratorDefinition, std::less<>> generators_;
};

}  // namespace odeon
