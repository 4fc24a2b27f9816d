#include "odeon/bots/sprites.h"

#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>
#include <fmt/core.h>

#include <cmath>
#include <stdexcept>
#include <string>
#include <utility>

namespace odeon {
namespace {

const AttributeSchema& AttributeOf(const Schema& schema, int kind, std::string_view name) {
  if (const AttributeSchema* found = schema.FindAttribute(kind, name)) return *found;
  throw std::invalid_argument(
      fmt::format("{} has no {}.{}", schema.name, schema.kinds[kind].name, name));
}

double RealOf(const View& view, const AttributeSchema& attribute, int row) {
  return std::ldexp(view.Get(attribute, row).value_or(0), -attribute.domain.fraction_bits);
}

}  // namespace

double Sprite::operator[](std::string_view property) const {
  return RealOf(*view, AttributeOf(view->schema(), kind, property), row);
}

std::vector<Sprite> SpritesOf(const View& view, std::string_view name) {
  const Schema& schema = view.schema();
  const std::optional<int> kind = schema.FindKind(name);
  if (!kind) throw std::invalid_argument(fmt::format("{} has no {}", schema.name, name));
  const AttributeSchema& x = AttributeOf(schema, *kind, "x");
  const AttributeSchema& y = AttributeOf(schema, *kind, "y");
  std::vector<Sprite> sprites;
  for (int row = 1; row <= schema.kinds[*kind].count; ++row) {
    if (!view.Get(x, row)) continue;
    sprites.push_back({&view, *kind, row, RealOf(view, x, row), RealOf(view, y, row)});
  }
  return sprites;
}

std::optional<Point> ArenaOf(const View& view) {
  const std::pair<std::string, std::string> sides =
      absl::StrSplit(std::string(view.MetadataOf(Subject(), "arena")), ' ');
  int width = 0;
  int height = 0;
  if (!absl::SimpleAtoi(sides.first, &width) || !absl::SimpleAtoi(sides.second, &height) ||
      width <= 0 || height <= 0) {
    return std::nullopt;
  }
  return Point(width, height);
}

}  // namespace odeon
