#pragma once

#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

namespace odeon {

// Empty if it cannot be read.
inline std::string Contents(const std::filesystem::path& file) {
  std::ostringstream text;
  text << std::ifstream(file, std::ios::binary).rdbuf();
  return text.str();
}

}  // namespace odeon
