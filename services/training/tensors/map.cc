#include "odeon/services/training/tensors/map.h"

#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>
#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <utility>

#include "odeon/engine/scene_keys.h"
#include "odeon/engine/viewer.h"

namespace odeon::tensors {
namespace {

constexpr uint32_t kUsualWindow = 15;
constexpr uint32_t kMostWindow = 127;
// The longest side that is shown whole unasked, and that of a map whose places are reals.
constexpr int64_t kUsualSide = 32;

// In the units of "x" and "y".
struct Extent {
  int64_t width = 0;
  int64_t height = 0;
  bool continuous = false;
};

// 0 for what is no positive number.
int64_t SizeIn(std::string_view text) {
  int32_t size = 0;
  return absl::SimpleAtoi(std::string(text), &size) ? std::max(size, 0) : 0;
}

// Empty unless the game declares one.
Extent ArenaOf(const Schema& schema) {
  const std::pair<std::string, std::string> size =
      absl::StrSplit(std::string(SceneMetadata(schema, "arena")), ' ');
  return {SizeIn(size.first), SizeIn(size.second), true};
}

Extent ExtentOf(const Schema& schema) {
  if (const Extent arena = ArenaOf(schema); arena.width > 0) return arena;
  Extent extent;
  if (schema.world && schema.world->shape != World::Shape::kNetwork) {
    extent = {schema.world->width, schema.world->height};
  }
  for (int kind = 0; kind < std::ssize(schema.kinds); ++kind) {
    const std::optional<Coordinates> at = CoordinatesOf(schema, kind);
    if (!at) continue;
    const DomainSchema& x = schema.attributes[at->x].domain;
    const DomainSchema& y = schema.attributes[at->y].domain;
    extent.width = std::max(extent.width, (x.max >> x.fraction_bits) + 1);
    extent.height = std::max(extent.height, (y.max >> y.fraction_bits) + 1);
    extent.continuous |= x.fraction_bits > 0 || y.fraction_bits > 0;
  }
  return extent;
}

int64_t CellOf(const Game& game, const Extent& extent) {
  if (const int64_t cell = SizeIn(SceneMetadata(game.schema(), "cell")); cell > 0) return cell;
  if (!extent.continuous || !game.rules().world_sources.empty()) return 1;
  return (std::max(extent.width, extent.height) + kUsualSide - 1) / kUsualSide;
}

std::optional<int> BodyOf(const Schema& schema) {
  if (const std::optional<Coordinates> at = CoordinatesOf(schema, Schema::kActorKind)) return at->x;
  for (int index = 0; index < std::ssize(schema.attributes); ++index) {
    const AttributeSchema& link = schema.attributes[index];
    if (link.kind == Schema::kActorKind && link.length == 1 &&
        link.domain.type == DomainSchema::Type::kLink && CoordinatesOf(schema, link.domain.kind)) {
      return index;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Coordinates> CoordinatesOf(const Schema& schema, int kind) {
  const auto fits = [&](const AttributeSchema* each) {
    return each != nullptr && each->length == 1 && !each->domain.wide &&
           each->domain.type == DomainSchema::Type::kInteger &&
           (each->domain.min >= 0 || ArenaOf(schema).width > 0);
  };
  const AttributeSchema* x = schema.FindAttribute(kind, "x");
  const AttributeSchema* y = schema.FindAttribute(kind, "y");
  if (kind == Schema::kSceneKind || !fits(x) || !fits(y)) return std::nullopt;
  return Coordinates{static_cast<int>(x - schema.attributes.data()),
                     static_cast<int>(y - schema.attributes.data())};
}

absl::StatusOr<std::optional<v1::Map>> MapOf(const Game& game, uint32_t window) {
  const Schema& schema = game.schema();
  if (window != 0 && (window % 2 == 0 || window > kMostWindow)) {
    return absl::InvalidArgumentError(
        fmt::format("the window is {}, and must be odd and at most {}", window, kMostWindow));
  }
  const std::optional<int> body = BodyOf(schema);
  if (window != 0 && !body) {
    return absl::InvalidArgumentError(fmt::format(
        "{} can have no window, since its seats have no body with an x and a y", schema.name));
  }
  const Extent extent = ExtentOf(schema);
  if (extent.width == 0 || extent.height == 0) return std::nullopt;
  const int64_t cell = CellOf(game, extent);
  const int64_t width = (extent.width + cell - 1) / cell;
  const int64_t height = (extent.height + cell - 1) / cell;

  v1::Map map;
  map.set_cell(static_cast<double>(cell));
  const bool has_fog = !game.rules().fog.empty() || game.rules().terrain_fog;
  if (body && (window != 0 || has_fog || std::max(width, height) > kUsualSide)) {
    map.set_body(*body);
    map.set_width(window == 0 ? kUsualWindow : window);
    map.set_height(map.width());
    return map;
  }
  if (width * height > Viewer::kMostWholeTiles) return std::nullopt;
  map.set_width(width);
  map.set_height(height);
  return map;
}

}  // namespace odeon::tensors
