#include <absl/strings/ascii.h>

#include <algorithm>
#include <string>

#include "odeon/worlds/render/grid_colours.h"
#include "odeon/worlds/render/pictures.h"
#include "odeon/worlds/render/projection.h"

namespace odeon::render {
namespace {

constexpr double kMostPixelsInACell = 64;
// Smaller cells have no lines between them.
constexpr double kLeastOutlinedCell = 14;
constexpr int kMostSlantedSamples = 3;

constexpr Colour kGoal{214, 84, 72};
constexpr Colour kCrate{206, 148, 72};
constexpr Colour kPlacedCrate{104, 168, 96};
constexpr Colour kPerson{56, 116, 208};

// Whole pixels to a cell, or whole cells to a pixel, so that no pattern shows that is not there.
double ScaleFor(Point size, int most_pixels) {
  const double longer = std::max(size.x, size.y);
  if (longer > most_pixels) return 1 / std::ceil(longer / most_pixels);
  return std::min(std::floor(most_pixels / longer), kMostPixelsInACell);
}

// The mean colour of a pixel, from up to `samples` by `samples` points in it.
Colour MeanOf(const GridColours& colours, const Projection& projection, Point corner, double span,
              int samples) {
  const Point size = projection.size();
  const double step = span / samples;
  int64_t red = 0;
  int64_t green = 0;
  int64_t blue = 0;
  int64_t count = 0;
  const Point reach{std::min(span, size.x - corner.x), std::min(span, size.y - corner.y)};
  for (int row = 0; row == 0 || (row + 0.5) * step < reach.y; ++row) {
    for (int column = 0; column == 0 || (column + 0.5) * step < reach.x; ++column) {
      const Colour colour =
          colours.At(projection.CellAt(corner + Point{column + 0.5, row + 0.5} * step));
      red += colour.red;
      green += colour.green;
      blue += colour.blue;
      ++count;
    }
  }
  const auto mean = [&](int64_t sum) { return static_cast<uint8_t>(sum / count); };
  return {mean(red), mean(green), mean(blue)};
}

void DrawCells(const World& world, const Projection& projection, double scale, Canvas& canvas) {
  const GridColours colours(world);
  const bool upright = world.parts().shape == World::Shape::kOrthogonal;
  const int samples =
      upright ? std::max(static_cast<int>(std::lround(1 / scale)), 1) : kMostSlantedSamples;
  const auto cell_at = [&](int x, int y) {
    return projection.CellAt(Point{x + 0.5, y + 0.5} * (1 / scale));
  };
  for (int y = 0; y < canvas.height(); ++y) {
    for (int x = 0; x < canvas.width(); ++x) {
      canvas.Paint(x, y, MeanOf(colours, projection, {x / scale, y / scale}, 1 / scale, samples));
      if (scale < kLeastOutlinedCell) continue;
      const Place cell = cell_at(x, y);
      if (world.At(cell) != kVoid && (cell != cell_at(x - 1, y) || cell != cell_at(x, y - 1))) {
        canvas.Paint(x, y, kInk, 0.12);
      }
    }
  }
}

Colour ColourOfType(const std::string& type) {
  if (type == "player" || type == "start" || type == "spawn") return kPerson;
  uint32_t hash = 0;
  for (const char letter : type) hash = hash * 31 + static_cast<uint8_t>(letter);
  return Mix(ColourOfNumber(hash % 1000), kPaper, 0.2);
}

// Goals go first, since other things stand on them.
void DrawObjects(const World& world, const Projection& projection, double scale, Canvas& canvas) {
  const World::Shape shape = world.parts().shape;
  const bool flat = shape == World::Shape::kIsometric || shape == World::Shape::kStaggered;
  const double size = std::max(flat ? scale / 2 : scale, 6.0);
  std::vector<bool> goals(world.parts().tiles.size());
  for (const bool goals_now : {true, false}) {
    for (const WorldObject& object : world.parts().objects) {
      const std::string type = absl::AsciiStrToLower(object.type);
      if (!world.area().Contains(object.at) || (type == "goal") != goals_now) continue;
      const Point centre = projection.CentreOf(object.at) * scale;
      const int cell = object.at.y * world.width() + object.at.x;
      if (goals_now) {
        goals[cell] = true;
        canvas.Disc(centre, std::max(0.2 * size, 2.5), kGoal);
      } else if (type == "box") {
        const Colour colour = goals[cell] ? kPlacedCrate : kCrate;
        canvas.Box(centre, 0.42 * size, 0.1 * size, Mix(colour, kInk, 0.45));
        canvas.Box(centre, 0.35 * size, 0.05 * size, colour);
      } else {
        canvas.Disc(centre, 0.38 * size, goals[cell] ? kGoal : kInk);
        canvas.Disc(centre, 0.31 * size, ColourOfType(type));
      }
    }
  }
}

}  // namespace

Canvas GridPicture(const World& world, int most_pixels) {
  const Projection projection(world);
  const double scale = ScaleFor(projection.size(), most_pixels);
  const auto pixels = [&](double length) {
    return std::clamp(static_cast<int>(std::ceil(length * scale - 1e-9)), 1, most_pixels);
  };
  Canvas canvas(pixels(projection.size().x), pixels(projection.size().y));
  DrawCells(world, projection, scale, canvas);
  DrawObjects(world, projection, scale, canvas);
  return canvas;
}

}  // namespace odeon::render
