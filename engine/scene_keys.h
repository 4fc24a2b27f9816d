#pragma once

// Metadata of the scene that the server and the bots understand.

#include <string_view>

#include "odeon/engine/schema.h"

namespace odeon {

// The steps a second, as a whole number, of a game that has a pace of its own in real time.
inline constexpr std::string_view kPaceKey = "steps_per_second";
// The source of a game that is written as JSON. A server adds it to the schema that it sends.
inline constexpr std::string_view kGameFileKey = "game_file";

// Empty if the game declares none.
inline std::string_view SceneMetadata(const Schema& schema, std::string_view key) {
  for (const Metadata& each : schema.metadata) {
    if (each.subject == Subject() && each.key == key) return each.value;
  }
  return {};
}

}  // namespace odeon
