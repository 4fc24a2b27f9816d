#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "odeon/worlds/random.h"
#include "odeon/worlds/world.h"

namespace odeon {

inline constexpr std::array<std::string_view, 6> kFormats = {"movingai", "sokoban", "edges",
                                                             "graphml",  "tmx",     "tmj"};

// Random levels, and a file that holds them in one of the ways that its format allows.
struct RandomFile {
  std::vector<WorldParts> levels;
  std::string text;
  std::string named_file;  // The content of the only other file that it may name.

  std::string ForFuzzer() const { return text + '\f' + named_file; }
};

RandomFile WriteRandomFile(std::string_view format, uint64_t seed);
RandomFile WriteRandomTiledMap(bool json, Random& random);

// By "gzip", "zlib" or "zstd". "" leaves the bytes as they are.
std::string Compressed(std::string_view bytes, std::string_view method);
// A layer's data as Tiled writes it.
std::string Base64Cells(const std::vector<uint32_t>& cells, std::string_view method);

}  // namespace odeon
