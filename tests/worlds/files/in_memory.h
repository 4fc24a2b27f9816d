#pragma once

#include <gmock/gmock.h>

#include <map>
#include <string>

#include "odeon/worlds/files/read.h"

namespace odeon {

// Contents by their paths.
using Files = std::map<std::string, std::string>;

inline Levels ReadLevels(const std::string& text, const Files& others = {},
                         const std::string& name = "maps/world") {
  return ReadWorldFile(name, [&](const std::string& path) {
    if (path == name) return text;
    if (!others.contains(path)) throw WorldError("there is no such file");
    return others.at(path);
  });
}

inline WorldParts Read(const std::string& text, const Files& others = {}) {
  return ReadLevels(text, others).at(0)->parts();
}

inline std::string Refusal(const std::string& text, const Files& others = {},
                           const std::string& name = "maps/world") {
  try {
    ReadLevels(text, others, name);
  } catch (const WorldError& error) {
    return error.what();
  }
  return "it was read";
}

// The rows, parted by `|`, with `.` for floor, `#` for a wall and a space for the void.
inline std::string Picture(const WorldParts& parts) {
  std::string picture;
  for (size_t at = 0; at < parts.tiles.size(); ++at) {
    if (at > 0 && at % parts.width == 0) picture += '|';
    picture += ".#WT "[parts.tiles[at]];
  }
  return picture;
}

inline std::string Repeated(const std::string& text, int times) {
  std::string repeated;
  for (int i = 0; i < times; ++i) repeated += text;
  return repeated;
}

}  // namespace odeon
