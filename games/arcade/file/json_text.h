#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "odeon/games/arcade/file/value.h"

namespace odeon::arcade {

inline constexpr int kMostNesting = 64;

// Takes comments and a byte-order mark. Reports a key that an object has twice. False, after
// saying why, if there is nothing to read.
bool ParseJson(std::string_view text, nlohmann::json& json, Mistakes& mistakes);

// A path's step to a key: `.speed`, or `["not a name"]`.
std::string KeyStep(std::string_view key);
std::string Joined(const std::string& path, const std::string& step);

}  // namespace odeon::arcade
