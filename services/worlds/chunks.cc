#include "odeon/services/worlds/chunks.h"

#include "odeon/services/runner/limits.h"
#include "odeon/services/worlds/world_text.h"

namespace odeon::hosting {
namespace {

using Piece = v1::WorldPiece;

constexpr size_t kPieceBytes = 256 * kKiB;
// An item's tag and length.
constexpr size_t kItemBytes = 4;

size_t Write(const Properties::value_type& property, Piece::Property& message) {
  message.set_name(AsUtf8(property.first));
  message.set_value(AsUtf8(property.second));
  return message.ByteSizeLong();
}

// Gives the size of the whole message.
template <class Message>
size_t Finish(const Properties& properties, Message& message) {
  for (const auto& property : properties) Write(property, *message.add_properties());
  return message.ByteSizeLong();
}

size_t Write(const Tileset& tileset, Piece::Tileset& message) {
  message.set_name(AsUtf8(tileset.name));
  message.set_first_tile(tileset.first_tile);
  for (const auto& [number, properties] : tileset.tiles) {
    Piece::Tileset::Tile& tile = *message.add_tiles();
    tile.set_number(number);
    Finish(properties, tile);
  }
  return message.ByteSizeLong();
}

size_t Write(const WorldObject& object, Piece::Object& message) {
  message.set_type(AsUtf8(object.type));
  message.set_name(AsUtf8(object.name));
  message.set_x(object.at.x);
  message.set_y(object.at.y);
  return Finish(object.properties, message);
}

size_t Write(const Edge& edge, Piece::Edge& message) {
  message.set_source(edge.from);
  message.set_target(edge.to);
  message.set_directed(edge.directed);
  return Finish(edge.properties, message);
}

// Hands `add` each row of the area, as two iterators.
template <class Cells, class Add>
void ForEachRow(const Cells& cells, int width, const Area& area, const Add& add) {
  for (int y = area.top; y < area.bottom; ++y) {
    const auto row = cells.begin() + y * width;
    add(row + area.left, row + area.right);
  }
}

}  // namespace

Area ChunkCursor::area() const {
  const Place corner = plan_.corners[chunk_];
  return Area{corner.x, corner.y, corner.x + plan_.side, corner.y + plan_.side}.Within(
      level_->area());
}

std::optional<size_t> ChunkCursor::AddToHead(Piece& piece) {
  const WorldParts& parts = level_->parts();
  if (!std::exchange(begun_, true)) return (*piece.mutable_level() = measures_).ByteSizeLong();
  if (properties_ < parts.properties.size()) {
    return Write(parts.properties[properties_++], *piece.add_properties());
  }
  if (tilesets_ < parts.tilesets.size()) {
    return Write(parts.tilesets[tilesets_++], *piece.add_tilesets());
  }
  if (layers_ == parts.layers.size()) return std::nullopt;
  Piece::Layer& layer = *piece.add_layers();
  layer.set_index(layers_);
  return Finish(parts.layers[layers_++].properties, layer);
}

std::optional<size_t> ChunkCursor::AddToChunk(Piece& piece) {
  const WorldParts& parts = level_->parts();
  if (!level_->is_network() && !std::exchange(begun_, true)) {
    ForEachRow(parts.tiles, parts.width, area(),
               [&](auto from, auto to) { piece.mutable_tiles()->append(from, to); });
    return piece.tiles().size();
  }
  if (layers_ < parts.layers.size()) {
    Piece::Layer& layer = *piece.add_layers();
    layer.set_index(layers_);
    ForEachRow(parts.layers[layers_++].cells, parts.width, area(),
               [&](auto from, auto to) { layer.mutable_cells()->Add(from, to); });
    return layer.ByteSizeLong();
  }
  const auto is_due = [&](const std::vector<ChunkPlan::Member>& members, size_t next) {
    return next < members.size() && members[next].chunk == chunk_;
  };
  if (is_due(plan_.objects, objects_)) {
    return Write(parts.objects[plan_.objects[objects_++].index], *piece.add_objects());
  }
  if (is_due(plan_.nodes, nodes_)) {
    Piece::Node& node = *piece.add_nodes();
    node.set_index(plan_.nodes[nodes_++].index);
    node.set_id(AsUtf8(parts.nodes[node.index()].id));
    return Finish(parts.nodes[node.index()].properties, node);
  }
  if (!is_due(plan_.edges, edges_)) return std::nullopt;
  return Write(parts.edges[plan_.edges[edges_++].index], *piece.add_edges());
}

Piece ChunkCursor::Next() {
  Piece piece;
  if (chunk_ != kHead && !level_->is_network()) {
    piece.mutable_area()->set_x(area().left);
    piece.mutable_area()->set_y(area().top);
    piece.mutable_area()->set_width(area().width());
    piece.mutable_area()->set_height(area().height());
  }
  for (size_t bytes = 0; bytes <= kPieceBytes;) {
    const std::optional<size_t> added = chunk_ == kHead ? AddToHead(piece) : AddToChunk(piece);
    if (!added) {
      ++chunk_;
      begun_ = false;
      layers_ = 0;
      break;
    }
    bytes += *added + kItemBytes;
  }
  v1::WorldProgress& progress = *piece.mutable_progress();
  progress.set_stage(v1::WorldProgress::STAGE_SENDING);
  progress.set_done(chunk_ == kHead ? 0 : chunk_);
  progress.set_total(plan_.chunks);
  return piece;
}

}  // namespace odeon::hosting
