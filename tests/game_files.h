#pragma once

// Small games that are written as JSON.

#include <string>

namespace odeon {

// For one seat. It lasts 60 steps for each second.
inline std::string DotFile(const std::string& name = "dot", int seconds = 1) {
  return R"({"name": ")" + name + R"(", "objects": [{"name": "dot"}], "time_limit": )" +
         std::to_string(seconds) + "}";
}

// It meets a limit within ten steps.
inline constexpr const char* kFloodFile = R"({"name": "flood", "objects": [{"name": "cell",
    "count": 1, "max": 50, "components": [{"type": "CreateOnTrigger", "object": "cell"}]}]})";

// It has two mistakes.
inline constexpr const char* kFaultyFile = R"({"name": "slips", "time_limit": 1, "objects": [
    {"name": "a", "components": [{"type": "Movement", "speed": "fsat"}]},
    {"name": "b", "components": [{"type": "Rotate", "speed": "slwo"}]}]})";

}  // namespace odeon
