#include "odeon/worlds/files/tiled/objects.h"

#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "odeon/worlds/files/text.h"
#include "odeon/worlds/files/tiled/cells.h"
#include "odeon/worlds/files/tiled/properties.h"

namespace odeon::world_files {
namespace {

std::vector<Point> ReadPoints(const Document& document, Element object, const char* shape,
                              Reading& reading) {
  std::vector<Point> points;
  if (document.is_json()) {
    for (const Element point : object.children(shape)) {
      reading.ChargeItem<Point>();
      points.push_back({document.Real(point, "x", 0), document.Real(point, "y", 0)});
    }
    return points;
  }
  const char* const text = object.child(shape).attribute("points").value();
  for (const absl::string_view written : absl::StrSplit(text, ' ', absl::SkipEmpty())) {
    const std::string_view pair(written.data(), written.size());
    const size_t comma = pair.find(',');
    const Point point{NumberIn<double>(pair.substr(0, comma)).value_or(NAN),
                      NumberIn<double>(pair.substr(comma + 1)).value_or(NAN)};
    if (comma > pair.size() || !std::isless(std::abs(point.x) + std::abs(point.y), 1e15)) {
      document.Fail(object.child(shape),
                    fmt::format("{} is not a point such as 8,16", Quoted(pair)));
    }
    reading.ChargeItem<Point>();
    points.push_back(point);
  }
  return points;
}

// Where in a tile object its position lies, as shares of its width and its height.
Point AnchorOf(const TiledTileset* tileset, bool is_isometric) {
  const std::string_view name = tileset == nullptr ? std::string_view() : tileset->alignment;
  if (name.empty() || name == "unspecified") return {is_isometric ? 0.5 : 0, 1};
  return {name.ends_with("left") ? 0 : (name.ends_with("right") ? 1 : 0.5),
          name.starts_with("top") ? 0 : (name.starts_with("bottom") ? 1 : 0.5)};
}

std::vector<Point> Box(Point corner, Point size) {
  return {corner, corner + Point{size.x, 0}, corner + size, corner + Point{0, size.y}};
}

// A box from 0,0, whose corners are the quarters of an ellipse of the size `round`.
std::vector<Point> RoundedBox(Point size, Point round) {
  constexpr int kSidesInAQuarter = 4;
  const std::vector<Point> starts = Box({}, size - round);
  std::vector<Point> outline;
  for (int quarter = 0; quarter < 4; ++quarter) {
    for (int side = 0; side <= kSidesInAQuarter; ++side) {
      const double angle = std::numbers::pi / 2 * (quarter + 1.0 * side / kSidesInAQuarter);
      outline.push_back(starts[quarter] + Point{round.x * (1 - std::cos(angle)) / 2,
                                                round.y * (1 - std::sin(angle)) / 2});
    }
  }
  return outline;
}

std::pair<Point, Point> BoundsOf(const std::vector<Point>& outline) {
  const auto [left, right] = std::ranges::minmax(outline, {}, &Point::x);
  const auto [top, bottom] = std::ranges::minmax(outline, {}, &Point::y);
  return {{left.x, top.y}, {right.x, bottom.y}};
}

// By whether a ray to the right crosses the outline an odd number of times.
bool Covers(const std::vector<Point>& outline, Point point) {
  bool inside = false;
  Point from = outline.back();
  for (const Point to : outline) {
    if ((from.y > point.y) != (to.y > point.y) &&
        point.x < from.x + (to.x - from.x) * (point.y - from.y) / (to.y - from.y)) {
      inside = !inside;
    }
    from = to;
  }
  return inside;
}

}  // namespace

void ObjectReader::Override(const Document& document, Element object, Fields& fields) {
  if (!TypeOf(object).empty()) fields.type = reading_.Keep(TypeOf(object));
  if (object.attribute("name")) fields.name = reading_.Keep(document.Text(object, "name"));
  fields.size = {document.Real(object, "width", fields.size.x),
                 document.Real(object, "height", fields.size.y)};
  fields.rotation = document.Real(object, "rotation", fields.rotation);
  const auto is = [&](const char* mark) {
    return !object.child(mark).empty() || object.attribute(mark).as_bool();
  };
  if (is("ellipse")) fields.corners = Corners::kEllipse;
  if (is("capsule")) fields.corners = Corners::kCapsule;
  for (const char* shape : {"polygon", "polyline"}) {
    if (!object.child(shape)) continue;
    fields.points = ReadPoints(document, object, shape, reading_);
    fields.is_closed = std::string_view(shape) == "polygon";
  }
  ReadProperties(document, object, reading_, fields.properties);
}

ObjectReader::Fields ObjectReader::ReadTemplate(TextFile file) {
  const Document document(std::move(file), reading_);
  const Element object = document.root().child("object");
  if (!object)
    document.Fail(document.root(), "the map names this file as a template, but it has no object");
  if (object.attribute("template")) document.Fail(object, "a template cannot name another");
  Fields fields;
  Override(document, object, fields);
  if (const uint32_t gid = document.Integer(object, "gid", 0, UINT32_MAX, 0) & kTileBits) {
    const Element tileset = document.root().child("tileset");
    fields.tile = tileset.attribute("source")
                      ? tilesets_.Find(PathIn(document, tileset, "source"),
                                       gid - document.Integer(tileset, "firstgid", 0, kTileBits, 1))
                      : FoundTile();
  }
  return fields;
}

ObjectReader::Fields ObjectReader::FromTemplate(Element object) {
  const std::string path = PathIn(map_, object, "template");
  auto found = templates_.find(path);
  if (found == templates_.end()) {
    found = templates_.emplace(path, ReadTemplate(OpenFor(map_, object, path, reading_))).first;
  }
  const Fields& fields = found->second;
  reading_.Charge(fields.type.size() + fields.name.size() + fields.points.size() * sizeof(Point));
  reading_.ChargeCopy(fields.properties);
  return fields;
}

void ObjectReader::Inherit(const TileMeaning& tile, Fields& fields) {
  reading_.ChargeCopy(tile.properties);
  fields.properties.insert(fields.properties.begin(), tile.properties.begin(),
                           tile.properties.end());
  if (!fields.type.empty() || tile.type.empty()) return;
  fields.type = reading_.Keep(tile.type);
  reading_.AddProperty(fields.properties, "tiled.type_from", "tile");
}

std::vector<Point> ObjectReader::FigureOf(const Fields& fields) const {
  if (fields.tile) return FigureOf(*fields.tile, fields.size);
  std::vector<Point> figure = fields.points;
  if (figure.empty() && fields.corners == Corners::kSquare) figure = Box({}, fields.size);
  if (figure.empty()) {
    const double side = std::min(fields.size.x, fields.size.y);
    figure = RoundedBox(fields.size,
                        fields.corners == Corners::kEllipse ? fields.size : Point{side, side});
  }
  for (Point& point : figure) point = projection_.ToScreen(point);
  return figure;
}

std::vector<Point> ObjectReader::FigureOf(const FoundTile& tile, Point size) const {
  Point usual = tile.tileset == nullptr ? projection_.tile() : tile.tileset->tile_size;
  if (tile.meaning != nullptr) usual = tile.meaning->size;
  size = {size.x == 0 ? usual.x : size.x, size.y == 0 ? usual.y : size.y};
  const Point anchor = AnchorOf(tile.tileset, projection_.is_isometric());
  const Point corner{-anchor.x * size.x, -anchor.y * size.y};
  if (!projection_.is_isometric()) return Box(corner, size);
  // There a tile stands upright, with its foot on the lowest corner of the cell that it takes.
  const Point foot = corner + Point{size.x / 2, size.y};
  std::vector<Point> figure = Box(Point() - projection_.tile(), projection_.tile());
  for (Point& point : figure) point = foot + projection_.ToScreen(point);
  return figure;
}

std::vector<Point> ObjectReader::OutlineOf(const Fields& fields, Point position) const {
  std::vector<Point> outline = FigureOf(fields);
  const double sine = std::sin(fields.rotation * std::numbers::pi / 180);
  const double cosine = std::cos(fields.rotation * std::numbers::pi / 180);
  // Rounding keeps the last bit of a sine, which differs between libraries, out of the digest.
  const auto round = [](double pixels) { return std::round(pixels * 1024) / 1024; };
  for (Point& point : outline) {
    point = position + projection_.FromScreen(
                           {point.x * cosine - point.y * sine, point.x * sine + point.y * cosine});
    point = {round(point.x), round(point.y)};
  }
  return outline;
}

void ObjectReader::Block(Element object, const std::vector<Point>& outline) {
  constexpr int64_t kMaxSteps = 8 * World::kMaxCells;
  const auto [least, most] = BoundsOf(outline);
  const Place first = projection_.CellOf(least) - origin_;
  const Place last = projection_.CellOf(most) - origin_;
  const Area area = Area{first.x - 1, first.y - 1, last.x + 2, last.y + 2}.Within(
      {0, 0, parts_.width, parts_.height});
  if (area.right <= area.left || area.bottom <= area.top) return;
  blocking_steps_ += int64_t{area.width()} * area.height() * std::ssize(outline);
  if (blocking_steps_ > kMaxSteps) {
    map_.Fail(object,
              "the shapes that block are over the limit of 536,870,912 cells times corners");
  }
  for (int y = area.top; y < area.bottom; ++y) {
    for (int x = area.left; x < area.right; ++x) {
      reading_.Step();
      if (Covers(outline, projection_.CentreOf(origin_ + Place{x, y}))) {
        parts_.tiles[y * parts_.width + x] = kWall;
      }
    }
  }
}

void ObjectReader::Add(Element object, const ObjectLayer& layer) {
  if (projection_.tile().x <= 0 || projection_.tile().y <= 0) {
    map_.Fail(map_.root(), "objects cannot be placed without \"tilewidth\" and \"tileheight\"");
  }
  Fields fields = object.attribute("template") ? FromTemplate(object) : Fields();
  Override(map_, object, fields);
  if (const uint32_t gid = map_.Integer(object, "gid", 0, UINT32_MAX, 0) & kTileBits) {
    fields.tile = tilesets_.Find(gid);
  }
  std::optional<bool> blocks = Blocks(fields.properties, fields.type);
  if (const TileMeaning* const tile = fields.tile ? fields.tile->meaning : nullptr) {
    if (!blocks) blocks = tile->blocks;
    Inherit(*tile, fields);
  }
  const Point position{map_.Real(object, "x", 0), map_.Real(object, "y", 0)};
  const std::vector<Point> outline =
      OutlineOf(fields, position + projection_.FromScreen(layer.offset));
  if (blocks.value_or(layer.blocks) && fields.is_closed && !IsAnyOf(fields.type, {"spawn"})) {
    Block(object, outline);
  }
  if (object.attribute("id"))
    reading_.AddProperty(fields.properties, "tiled.id", map_.Text(object, "id"));
  reading_.AddProperty(fields.properties, "tiled.layer", layer.path);
  Settle(fields.properties);
  const auto [least, most] = BoundsOf(outline);
  const Place cell = projection_.CellOf({(least.x + most.x) / 2, (least.y + most.y) / 2});
  reading_.ChargeItem<WorldObject>();
  parts_.objects.push_back({std::move(fields.type), std::move(fields.name), cell - origin_,
                            std::move(fields.properties)});
}

}  // namespace odeon::world_files
