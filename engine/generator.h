#pragma once

#include <absl/status/statusor.h>

#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "odeon/engine/settings.h"
#include "odeon/worlds/random.h"
#include "odeon/worlds/world.h"

namespace odeon {

// Makes one world. The same numbers from `random` must give the same world. It may throw
// WorldError.
using WorldMaker = std::function<WorldParts(Random& random, const Cancelled& cancelled)>;

// A kind of world that "world generate" makes.
struct GeneratorDefinition {
  std::string name;
  std::string summary;
  // Reads its settings, and returns the maker for them. It is quick, and may throw SettingError.
  std::function<WorldMaker(SettingsReader&)> declare;
};

// A generator under one set of settings.
struct Generator {
  std::vector<SettingSchema> settings;
  WorldMaker make;
};

// InvalidArgument for wrong settings.
absl::StatusOr<Generator> BuildGenerator(const GeneratorDefinition& definition,
                                         const Settings& settings = {});

}  // namespace odeon
