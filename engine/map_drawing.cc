#include "odeon/engine/map_drawing.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

namespace odeon {
namespace {

// By row, and then by column.
using Glyphs = std::map<std::pair<int64_t, int64_t>, char>;

std::string_view HintOf(const View& view, int kind, std::string_view key) {
  return view.MetadataOf({Subject::Type::kEntity, kind}, key);
}

void AddGlyphs(const View& view, int kind, Glyphs& glyphs) {
  const Schema& schema = view.schema();
  const std::string_view choices = HintOf(view, kind, "glyph");
  const AttributeSchema* x = schema.FindAttribute(kind, "x");
  const AttributeSchema* y = schema.FindAttribute(kind, "y");
  const AttributeSchema* by = schema.FindAttribute(kind, HintOf(view, kind, "glyph_by"));
  if (choices.empty() || x == nullptr || y == nullptr) return;
  for (const int row : view.Rows(kind)) {
    if (!view.Get(*x, row) || !view.Get(*y, row)) continue;
    const int64_t choice = by == nullptr ? 0 : view.Get(*by, row).value_or(0) - by->domain.min;
    glyphs[{*view.Get(*y, row), *view.Get(*x, row)}] =
        choices[std::clamp<int64_t>(choice, 0, std::ssize(choices) - 1)];
  }
}

}  // namespace

std::string DrawMap(const View& view) {
  const std::vector<std::pair<Place, Tile>> tiles = view.Terrain();
  if (tiles.empty()) return "";
  Glyphs glyphs;
  for (int kind = Schema::kActorKind + 1; kind < std::ssize(view.schema().kinds); ++kind) {
    AddGlyphs(view, kind, glyphs);
  }
  AddGlyphs(view, Schema::kActorKind, glyphs);
  std::string_view ground = view.MetadataOf({}, "terrain_glyphs");
  if (ground.empty()) ground = ".#~T ";

  const int left =
      std::ranges::min(tiles, {}, [](const auto& tile) { return tile.first.x; }).first.x;
  Place pen{left, tiles[0].first.y};
  std::string out = fmt::format("terrain from {},{}:\n", pen.x, pen.y);
  for (const auto& [place, tile] : tiles) {
    for (; pen.y < place.y; pen = {left, pen.y + 1}) out += '\n';
    out.append(place.x - pen.x, ' ');
    const auto glyph = glyphs.find({place.y, place.x});
    out += glyph != glyphs.end() ? glyph->second : tile < ground.size() ? ground[tile] : '?';
    pen.x = place.x + 1;
  }
  return out + '\n';
}

bool IsDrawnWhole(const View& view, int kind) {
  if (HintOf(view, kind, "glyph").empty() || view.schema().kinds[kind].fogged) return false;
  const std::string_view by = HintOf(view, kind, "glyph_by");
  return std::ranges::all_of(view.schema().attributes, [&](const AttributeSchema& each) {
    return each.kind != kind || each.name == "id" || each.name == "x" || each.name == "y" ||
           each.name == by;
  });
}

}  // namespace odeon
