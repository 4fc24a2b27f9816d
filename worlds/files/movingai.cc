#include <fmt/format.h>

#include <array>

#include "odeon/worlds/files/formats.h"
#include "odeon/worlds/files/text.h"

namespace odeon::world_files {
namespace {

// Swamp, `S`, can be entered from ordinary ground. Water cannot.
constexpr std::array<Tile, 256> kTiles = [] {
  std::array<Tile, 256> tiles{};
  tiles.fill(kUnseen);
  tiles['.'] = tiles['G'] = tiles['S'] = kFloor;
  tiles['@'] = tiles['O'] = kWall;
  tiles['T'] = kTree;
  tiles['W'] = kWater;
  return tiles;
}();

std::pair<std::string_view, std::string_view> KeyAndValue(std::string_view line) {
  line = Trim(line);
  const std::string_view key = line.substr(0, std::ranges::find_if(line, IsSpace) - line.begin());
  return {key, Trim(line.substr(key.size()))};
}

// Leaves `lines` at the one that says "map".
WorldParts ReadHeader(const TextFile& file, Lines& lines) {
  int64_t width = 0;
  int64_t height = 0;
  while (lines.Next()) {
    const auto [key, value] = KeyAndValue(lines.line());
    if (IsAnyOf(key, {"width", "height"})) {
      const int64_t size = NumberIn<int64_t>(value).value_or(0);
      if (size < 1) {
        file.Fail(lines.number(),
                  fmt::format("the {} is {}, and not a whole number above 0", key, Quoted(value)));
      }
      (IsAnyOf(key, {"width"}) ? width : height) = size;
      if (size > World::kMaxCells || width * height > World::kMaxCells) {
        file.Fail(lines.number(), kTooManyCells);
      }
    } else if (IsAnyOf(key, {"map"}) && value.empty()) {
      if (width == 0 || height == 0) {
        file.Fail(lines.number(),
                  width == 0 ? "the header has no width" : "the header has no height");
      }
      return {.width = static_cast<int>(width), .height = static_cast<int>(height)};
    }
  }
  file.Fail(lines.number(), "the file ends without the line \"map\" that comes before the rows");
}

}  // namespace

bool LooksLikeMovingAi(std::string_view text) {
  int signs = 0;
  for (Lines lines(text.substr(0, 4096)); lines.Next();) {
    const auto [key, value] = KeyAndValue(lines.line());
    if (IsAnyOf(key, {"type"}) && IsAnyOf(value, {"octile"})) return true;
    if (IsAnyOf(key, {"width", "height"})) ++signs;
    if (IsAnyOf(key, {"map"}) && value.empty() && signs > 0) return true;
  }
  return false;
}

bool LooksLikeScenario(std::string_view text) {
  Lines lines(Trim(text.substr(0, 4096)));
  lines.Next();
  const auto [key, value] = KeyAndValue(lines.line());
  return key == "version" && NumberIn<double>(value) &&
         (!lines.Next() || std::ranges::count_if(lines.line(), IsSpace) >= 8);
}

WorldParts ReadMovingAi(const TextFile& file, Reading& reading) {
  Lines lines(file.text);
  WorldParts parts = ReadHeader(file, lines);
  reading.Charge(int64_t{parts.width} * parts.height);
  parts.tiles.reserve(int64_t{parts.width} * parts.height);
  int rows = 0;
  while (lines.Next()) {
    reading.Step();
    const std::string_view row = Trim(lines.line());
    if (row.empty()) continue;
    if (++rows > parts.height) {
      file.Fail(lines.number(),
                fmt::format("there are more rows than the height, {}", parts.height));
    }
    for (size_t x = 0; x < std::min<size_t>(row.size(), parts.width); ++x) {
      const Tile tile = kTiles[static_cast<uint8_t>(row[x])];
      if (tile == kUnseen) {
        file.Fail(lines.number(), fmt::format("column {} begins {}, but a cell is one of .GS@OTW",
                                              x + 1, Quoted(row.substr(x, 8))));
      }
      parts.tiles.push_back(tile);
    }
    if (std::ssize(row) != parts.width) {
      file.Fail(lines.number(),
                fmt::format("the row has {} cells, but the width is {}", row.size(), parts.width));
    }
  }
  if (rows < parts.height) {
    file.Fail(lines.number(),
              fmt::format("the file ends after {} rows, but the height is {}", rows, parts.height));
  }
  return parts;
}

}  // namespace odeon::world_files
