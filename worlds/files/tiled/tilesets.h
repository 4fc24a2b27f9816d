#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "odeon/worlds/files/document.h"
#include "odeon/worlds/files/tiled/projection.h"

namespace odeon::world_files {

// The normal path of the file that an attribute names.
std::string PathIn(const Document& document, Element element, const char* attribute);
// Reads that file. If it cannot be had, the error says which element wanted it.
TextFile OpenFor(const Document& document, Element element, const std::string& path,
                 Reading& reading);

struct TileMeaning {
  std::string type;
  Properties properties;
  std::optional<bool> blocks;
  Point size;  // In a collection of images each tile has its own.
};

struct TiledTileset {
  std::string name;
  std::string alignment;  // Of the objects that show its tiles.
  Point tile_size;
  std::map<uint32_t, TileMeaning> tiles;
};

// A tile of a tileset. Either may be null.
struct FoundTile {
  const TiledTileset* tileset = nullptr;
  const TileMeaning* meaning = nullptr;
};

// The tilesets that a map lists. Each file is read once, however often it is named.
class Tilesets {
 public:
  Tilesets(const Document& map, Reading& reading);

  // By its number in the map, without flags.
  FoundTile Find(uint32_t gid) const;
  // By its number within a file, if the map lists that.
  FoundTile Find(const std::string& path, uint32_t number) const;

  std::vector<Tileset> ForWorld(Reading& reading) const;

 private:
  std::map<uint32_t, std::shared_ptr<const TiledTileset>> by_first_tile_;
  std::map<std::string, std::shared_ptr<const TiledTileset>> by_path_;
};

}  // namespace odeon::world_files
