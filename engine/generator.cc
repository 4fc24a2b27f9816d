#include "odeon/engine/generator.h"

#include <fmt/core.h>

namespace odeon {

absl::StatusOr<Generator> BuildGenerator(const GeneratorDefinition& definition,
                                         const Settings& settings) {
  try {
    Schema declared{.name = definition.name};
    SettingsReader reader(settings, declared);
    WorldMaker make = definition.declare(reader);
    reader.RejectUndeclared();
    return Generator{std::move(declared.settings), std::move(make)};
  } catch (const SettingError& error) {
    return absl::InvalidArgumentError(error.what());
  } catch (const std::exception& error) {
    return absl::InternalError(fmt::format("{}: {}", definition.name, error.what()));
  }
}

}  // namespace odeon
