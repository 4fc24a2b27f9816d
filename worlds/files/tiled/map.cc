#include <fmt/format.h>

#include <array>
#include <set>

#include "odeon/worlds/files/formats.h"
#include "odeon/worlds/files/text.h"
#include "odeon/worlds/files/tiled/cells.h"
#include "odeon/worlds/files/tiled/objects.h"
#include "odeon/worlds/files/tiled/properties.h"

namespace odeon::world_files {
namespace {

// A layer of tiles or of objects, taken out of its groups.
struct FlatLayer {
  Element element;
  std::string path;
  Properties properties;
  bool blocks = false;
  Point offset;  // With those of its groups.
  std::vector<Patch> patches;
};

class MapReader {
 public:
  MapReader(Document& document, Reading& reading)
      : document_(document),
        reading_(reading),
        map_(document.root()),
        infinite_(map_.attribute("infinite").as_bool()),
        stated_{0, 0, SizeOf("width"), SizeOf("height")} {}

  WorldParts Read() {
    const Projection projection(document_, map_);
    Flatten({map_}, 0);
    if (!infinite_) CheckSize(stated_);
    DecodeLayers();
    const Area grid = infinite_ ? Content() : stated_;
    CheckSize(grid);
    const Tilesets tilesets(document_, reading_);

    WorldParts parts{.shape = projection.shape(),
                     .properties = MapProperties(grid),
                     .width = grid.width(),
                     .height = grid.height(),
                     .tilesets = tilesets.ForWorld(reading_)};
    reading_.Charge(int64_t{parts.width} * parts.height);
    parts.tiles.resize(int64_t{parts.width} * parts.height, kFloor);
    for (FlatLayer& layer : tile_layers_) {
      reading_.AddProperty(layer.properties, "tiled.path", layer.path);
      Settle(layer.properties);
      parts.layers.push_back({reading_.Keep(layer.element.attribute("name").value()),
                              Assemble(std::move(layer.patches), grid, reading_),
                              std::move(layer.properties)});
      RaiseWalls(parts.layers.back().cells, layer.blocks, tilesets, parts.tiles);
    }
    ObjectReader objects(document_, projection, tilesets, {grid.left, grid.top}, parts, reading_);
    AddObjects(objects);
    return parts;
  }

 private:
  int SizeOf(const char* name) const {
    const std::string_view text = map_.attribute(name).value();
    if (!infinite_ && NumberIn<double>(text) > World::kMaxCells)
      document_.Fail(map_, kTooManyCells);
    return infinite_ ? document_.Integer(map_, name, 0, 1 << 29, 0)
                     : document_.Integer(map_, name, 1, World::kMaxCells);
  }

  void CheckSize(const Area& grid) const {
    const int64_t layers = std::max<int64_t>(std::ssize(tile_layers_), 1);
    if (int64_t{grid.width()} * grid.height() > World::kMaxCells / layers) {
      document_.Fail(map_, fmt::format("{}, with {} of {} by {}", kTooManyCells, layers,
                                       grid.width(), grid.height()));
    }
  }

  // As TMX names it.
  std::string_view KindOf(Element layer) const {
    if (!document_.is_json()) return layer.name();
    if (std::string_view(layer.name()) != "layer") return "";
    const std::string_view type = document_.Text(layer, "type");
    if (type != "tilelayer" && type != "objectgroup" && type != "imagelayer" && type != "group") {
      document_.Fail(layer, fmt::format("{} is no type of layer", Quoted(type)));
    }
    return type == "tilelayer" ? "layer" : type;
  }

  void Flatten(const FlatLayer& group, int depth) {
    if (depth > kMaxDepth) document_.Fail(group.element, kTooDeep);
    const std::string prefix = depth == 0 ? "" : group.path + "/";
    for (const Element element : group.element.children()) {
      const std::string_view kind = KindOf(element);
      if (kind != "layer" && kind != "objectgroup" && kind != "group") continue;
      const std::string name = element.attribute("name").value();
      reading_.Charge(2 * (sizeof(FlatLayer) + sizeof(Layer)));
      FlatLayer layer{element, reading_.Keep(prefix + name)};
      ReadProperties(document_, element, reading_, layer.properties);
      layer.blocks = Blocks(layer.properties, name + " " + element.attribute("class").value())
                         .value_or(group.blocks);
      layer.offset = group.offset + Point{document_.Real(element, "offsetx", 0),
                                          document_.Real(element, "offsety", 0)};
      if (kind == "group") {
        Flatten(layer, depth + 1);
      } else {
        (kind == "layer" ? tile_layers_ : object_layers_).push_back(std::move(layer));
      }
    }
  }

  // All are measured before any is decoded.
  void DecodeLayers() {
    int64_t cells = 0;
    for (FlatLayer& layer : tile_layers_) {
      layer.patches = FindPatches(document_, layer.element, stated_, infinite_, reading_);
      for (const Patch& patch : layer.patches) {
        cells += int64_t{patch.area.width()} * patch.area.height();
        if (cells > World::kMaxCells) document_.Fail(patch.holder, kTooManyCells);
      }
    }
    for (FlatLayer& layer : tile_layers_) Decode(document_, layer.element, layer.patches, reading_);
  }

  Area Content() const {
    std::optional<Area> box;
    for (const FlatLayer& layer : tile_layers_) {
      for (const Patch& patch : layer.patches) Enclose(patch, box);
    }
    return box.value_or(Area{0, 0, std::max(stated_.right, 1), std::max(stated_.bottom, 1)});
  }

  Properties MapProperties(const Area& grid) {
    Properties properties;
    for (const char* name : {"tilewidth", "tileheight", "hexsidelength"}) {
      if (!map_.attribute(name)) continue;
      properties.emplace_back(fmt::format("tiled.{}", name),
                              std::to_string(document_.Integer(map_, name, 0, INT32_MAX)));
    }
    for (const char* name : {"staggeraxis", "staggerindex"}) {
      if (const pugi::xml_attribute given = map_.attribute(name)) {
        reading_.AddProperty(properties, fmt::format("tiled.{}", name), given.value());
      }
    }
    if (infinite_) {
      properties.emplace_back("tiled.origin_x", std::to_string(grid.left));
      properties.emplace_back("tiled.origin_y", std::to_string(grid.top));
      properties.emplace_back("tiled.width", std::to_string(stated_.width()));
      properties.emplace_back("tiled.height", std::to_string(stated_.height()));
    }
    ReadProperties(document_, map_, reading_, properties);
    return properties;
  }

  void RaiseWalls(const std::vector<uint32_t>& cells, bool layer_blocks, const Tilesets& tilesets,
                  std::vector<Tile>& tiles) {
    // A layer uses few tiles many times, so each is seldom looked up.
    std::array<std::pair<uint32_t, bool>, 1024> known{};
    for (size_t at = 0; at < cells.size(); ++at) {
      reading_.Step();
      const uint32_t gid = cells[at] & kTileBits;
      if (gid == 0) continue;
      auto& [known_gid, blocks] = known[gid % known.size()];
      if (known_gid != gid) {
        const TileMeaning* const meaning = tilesets.Find(gid).meaning;
        known_gid = gid;
        blocks = meaning == nullptr ? layer_blocks : meaning->blocks.value_or(layer_blocks);
      }
      if (blocks) tiles[at] = kWall;
    }
  }

  // Tiles stay in their cells, however their layer is offset, and so do the objects that are offset
  // with some. Other objects stand where they are drawn over the first layer of tiles.
  void AddObjects(ObjectReader& objects) const {
    std::set<std::pair<double, double>> of_tiles;
    for (const FlatLayer& layer : tile_layers_) of_tiles.emplace(layer.offset.x, layer.offset.y);
    const Point ground = tile_layers_.empty() ? Point() : tile_layers_[0].offset;
    for (const FlatLayer& layer : object_layers_) {
      const bool stays = of_tiles.contains({layer.offset.x, layer.offset.y});
      for (const Element object : layer.element.children("object")) {
        objects.Add(object, {layer.path, layer.blocks, stays ? Point() : layer.offset - ground});
      }
    }
  }

  Document& document_;
  Reading& reading_;
  const Element map_;
  const bool infinite_;
  const Area stated_;
  std::vector<FlatLayer> tile_layers_;
  std::vector<FlatLayer> object_layers_;
};

}  // namespace

WorldParts ReadTiledMap(Document& document, Reading& reading) {
  return MapReader(document, reading).Read();
}

}  // namespace odeon::world_files
