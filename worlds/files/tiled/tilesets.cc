#include "odeon/worlds/files/tiled/tilesets.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "odeon/worlds/files/text.h"
#include "odeon/worlds/files/tiled/cells.h"
#include "odeon/worlds/files/tiled/properties.h"

namespace odeon::world_files {
namespace {

// That of its part of its image, of that image, or else `usual`.
Point SizeOfTile(const Document& document, Element tile, Point usual) {
  const auto side = [&](const char* name, const char* json_name, double otherwise) {
    const double of_image = document.is_json()
                                ? document.Real(tile, json_name, otherwise)
                                : document.Real(tile.child("image"), name, otherwise);
    return document.Real(tile, name, of_image);
  };
  return {side("width", "imagewidth", usual.x), side("height", "imageheight", usual.y)};
}

std::shared_ptr<const TiledTileset> ReadTileset(const Document& document, Element element,
                                                Reading& reading) {
  constexpr int64_t kMapEntryBytes = 64;
  reading.ChargeItem<TiledTileset>();
  TiledTileset tileset{
      reading.Keep(element.attribute("name").value()),
      Printable(element.attribute("objectalignment").value(), 16),
      {document.Real(element, "tilewidth", 0), document.Real(element, "tileheight", 0)}};
  const auto add = [&](uint32_t number, Element tile) -> TileMeaning& {
    reading.Charge(kMapEntryBytes + sizeof(TileMeaning));
    TileMeaning& meaning = tileset.tiles[number] = {reading.Keep(TypeOf(tile))};
    meaning.size = SizeOfTile(document, tile, tileset.tile_size);
    ReadProperties(document, tile, reading, meaning.properties);
    meaning.blocks = Blocks(meaning.properties, meaning.type);
    if (!meaning.blocks && tile.child("objectgroup").child("object")) meaning.blocks = true;
    return meaning;
  };
  for (const Element tile : element.children("tile")) {
    add(document.Integer(tile, "id", 0, kTileBits), tile);
  }
  // Before Tiled 1.2, JSON had two objects whose keys are the tiles' numbers.
  for (const Element tile : element.child("tiles").children()) {
    if (const auto number = NumberIn<uint32_t>(tile.name())) add(*number, tile);
  }
  for (const Element members : element.child("tileproperties").children()) {
    const auto number = NumberIn<uint32_t>(members.name());
    if (!number) continue;
    TileMeaning& meaning =
        tileset.tiles.contains(*number) ? tileset.tiles[*number] : add(*number, {});
    meaning.properties.clear();
    ReadMembers(members, "", reading, meaning.properties);
    Settle(meaning.properties);
    if (const std::optional<bool> blocks = Blocks(meaning.properties, "")) meaning.blocks = blocks;
  }
  return std::make_shared<const TiledTileset>(std::move(tileset));
}

std::shared_ptr<const TiledTileset> ReadTilesetFile(TextFile file, Reading& reading) {
  const Document document(std::move(file), reading);
  const Element root = document.root();
  const std::string_view kind =
      document.is_json() ? root.attribute("type").as_string("tileset") : LocalName(root);
  if (kind != "tileset")
    document.Fail(root, "the map names this file as a tileset, but it is none");
  if (root.attribute("source")) document.Fail(root, "a tileset's file cannot name another");
  return ReadTileset(document, root, reading);
}

FoundTile TileOf(const TiledTileset& tileset, uint32_t number) {
  const auto found = tileset.tiles.find(number);
  return {&tileset, found == tileset.tiles.end() ? nullptr : &found->second};
}

}  // namespace

std::string PathIn(const Document& document, Element element, const char* attribute) {
  constexpr size_t kMaxPathBytes = 4096;
  std::string name(document.Text(element, attribute));
  if (name.empty() || name.size() > kMaxPathBytes || !IsUtf8(name)) {
    document.Fail(element, fmt::format("\"{}\" is {}, which is no path", attribute, Quoted(name)));
  }
  std::ranges::replace(name, '\\', '/');
  return (std::filesystem::path(document.path()).parent_path() / name).lexically_normal().string();
}

TextFile OpenFor(const Document& document, Element element, const std::string& path,
                 Reading& reading) {
  try {
    return reading.Open(path);
  } catch (const WorldError& error) {
    document.Fail(element, fmt::format("cannot read \"{}\": {}", Printable(path, 200),
                                       Printable(error.what(), 400)));
  }
}

Tilesets::Tilesets(const Document& map, Reading& reading) {
  for (const Element element : map.root().children("tileset")) {
    reading.ChargeItem<Tileset>();
    auto& tileset = by_first_tile_[map.Integer(element, "firstgid", 0, kTileBits, 1)];
    if (!element.attribute("source")) {
      tileset = ReadTileset(map, element, reading);
      continue;
    }
    const std::string path = PathIn(map, element, "source");
    // The rules of Tiled's automapping name a tileset that is built into it.
    if (map.Text(element, "source").starts_with(":/") ||
        map.Text(element, "source").starts_with("qrc:")) {
      tileset = std::make_shared<const TiledTileset>();
      continue;
    }
    auto& known = by_path_[path];
    if (!known) known = ReadTilesetFile(OpenFor(map, element, path, reading), reading);
    tileset = known;
  }
}

FoundTile Tilesets::Find(uint32_t gid) const {
  auto found = by_first_tile_.upper_bound(gid);
  if (found == by_first_tile_.begin()) return {};
  --found;
  return TileOf(*found->second, gid - found->first);
}

FoundTile Tilesets::Find(const std::string& path, uint32_t number) const {
  const auto found = by_path_.find(path);
  return found == by_path_.end() ? FoundTile() : TileOf(*found->second, number);
}

std::vector<Tileset> Tilesets::ForWorld(Reading& reading) const {
  std::vector<Tileset> tilesets;
  for (const auto& [first_tile, tileset] : by_first_tile_) {
    Tileset& kept = tilesets.emplace_back(Tileset{reading.Keep(tileset->name), first_tile});
    for (const auto& [number, meaning] : tileset->tiles) {
      reading.ChargeItem<std::pair<uint32_t, Properties>>();
      if (meaning.properties.empty()) continue;
      reading.ChargeCopy(meaning.properties);
      kept.tiles.emplace_back(number, meaning.properties);
    }
  }
  return tilesets;
}

}  // namespace odeon::world_files
