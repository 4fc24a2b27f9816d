#pragma once

#include <nlohmann/json_fwd.hpp>

#include "odeon/games/arcade/blueprint.h"
#include "odeon/games/arcade/file/value.h"

namespace odeon::arcade {

// The result is fit to play only if no mistake was found.
Blueprint ReadGame(const nlohmann::json& json, Mistakes& mistakes);

}  // namespace odeon::arcade
