#pragma once

#include <fstream>
#include <sstream>
#include <string>

#include "odeon/worlds/files/read.h"
#include "outside_data.h"

namespace odeon {

// The levels of a file of the outside data.
inline Levels OutsideLevels(const std::string& name) {
  return ReadWorldFile(outside_data / name, [](const std::string& path) {
    const std::ifstream file(path, std::ios::binary);
    if (!file) throw WorldError("cannot read " + path);
    return (std::ostringstream() << file.rdbuf()).str();
  });
}

}  // namespace odeon
