#pragma once

// Takes a replay file apart, and puts it together again.

#include <sstream>
#include <string>
#include <vector>

#include "odeon/services/replays/replay_file.h"

namespace odeon::harness {

inline constexpr size_t kVersionAt = 20;

inline std::vector<log::v1::Part> PartsOf(const std::string& file) {
  std::istringstream stream(file);
  hosting::PartReader reader(stream, INT64_MAX);
  std::vector<log::v1::Part> parts;
  for (; parts.empty() || !parts.back().end(); reader.Pop())
    parts.push_back(*reader.Peek().value());
  return parts;
}

// With checksums that are right.
inline std::string Repacked(const std::vector<log::v1::Part>& parts, hosting::FileVersion version) {
  log::v1::Page page;
  page.mutable_parts()->Add(parts.begin(), parts.end());
  return hosting::FileHeader(version) + hosting::Pack(page);
}

}  // namespace odeon::harness
