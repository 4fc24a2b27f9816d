#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "odeon/worlds/files/tiled/projection.h"
#include "odeon/worlds/files/tiled/tilesets.h"

namespace odeon::world_files {

// What an object takes from its layer.
struct ObjectLayer {
  std::string_view path;
  bool blocks = false;
  Point offset;  // On the screen.
};

// Puts a map's objects on its grid, and makes walls of those that block.
class ObjectReader {
 public:
  // The top left cell of `parts` is the map's cell `origin`.
  ObjectReader(const Document& map, const Projection& projection, const Tilesets& tilesets,
               Place origin, WorldParts& parts, Reading& reading)
      : map_(map),
        projection_(projection),
        tilesets_(tilesets),
        origin_(origin),
        parts_(parts),
        reading_(reading) {}

  void Add(Element object, const ObjectLayer& layer);

 private:
  enum class Corners : uint8_t { kSquare, kEllipse, kCapsule };

  // What an object or a template says. An object begins as a copy of its template.
  struct Fields {
    std::string type;
    std::string name;
    Properties properties;
    Point size;
    double rotation = 0;
    std::optional<FoundTile> tile;
    Corners corners = Corners::kSquare;
    bool is_closed = true;
    std::vector<Point> points;  // Of a polygon or a polyline.
  };

  void Override(const Document& document, Element object, Fields& fields);
  Fields FromTemplate(Element object);
  Fields ReadTemplate(TextFile file);
  void Inherit(const TileMeaning& tile, Fields& fields);
  // These two are on the screen, from the object's position and before it is turned.
  std::vector<Point> FigureOf(const Fields& fields) const;
  std::vector<Point> FigureOf(const FoundTile& tile, Point size) const;
  std::vector<Point> OutlineOf(const Fields& fields, Point position) const;
  void Block(Element object, const std::vector<Point>& outline);

  const Document& map_;
  const Projection& projection_;
  const Tilesets& tilesets_;
  const Place origin_;
  WorldParts& parts_;
  Reading& reading_;
  std::map<std::string, Fields> templates_;
  int64_t blocking_steps_ = 0;
};

}  // namespace odeon::world_files
