#include "odeon/worlds/render/canvas.h"

#include <algorithm>
#include <numbers>
#include <utility>

namespace odeon::render {
namespace {

int Floor(double number) { return static_cast<int>(std::floor(number)); }

}  // namespace

Colour Mix(Colour from, Colour to, double share) {
  const int part = static_cast<int>(std::clamp(share, 0.0, 1.0) * 256);
  const auto mix = [&](int a, int b) {
    return static_cast<uint8_t>((a * (256 - part) + b * part + 128) / 256);
  };
  return {mix(from.red, to.red), mix(from.green, to.green), mix(from.blue, to.blue)};
}

Colour ColourOfNumber(uint32_t number) {
  const double hue = std::fmod(number * 0.041, 1.0);
  const double light = 140 + 14 * (number % 3);
  const auto channel = [&](int third) {
    return static_cast<uint8_t>(light + 40 * std::cos(2 * std::numbers::pi * (hue - third / 3.0)));
  };
  return {channel(0), channel(1), channel(2)};
}

void Canvas::Paint(int x, int y, Colour colour, double opacity) {
  if (x < 0 || x >= width_ || y < 0 || y >= height_) return;
  Colour& pixel = pixels_[static_cast<size_t>(y) * width_ + x];
  pixel = Mix(pixel, colour, opacity);
}

void Canvas::Box(Point centre, double half, double corner, Colour colour) {
  for (int y = Floor(centre.y - half - 0.5); y <= centre.y + half; ++y) {
    for (int x = Floor(centre.x - half - 0.5); x <= centre.x + half; ++x) {
      const Point beyond{std::max(std::abs(x + 0.5 - centre.x) - half + corner, 0.0),
                         std::max(std::abs(y + 0.5 - centre.y) - half + corner, 0.0)};
      Paint(x, y, colour, std::min(corner + 0.5 - beyond.length(), 2 * half));
    }
  }
}

void Canvas::Line(Point from, Point to, double thickness, Colour colour) {
  const bool steep = std::abs(to.y - from.y) > std::abs(to.x - from.x);
  if (steep) {
    std::swap(from.x, from.y);
    std::swap(to.x, to.y);
  }
  if (from.x > to.x) std::swap(from, to);
  if (from.x == to.x) return;
  const double slope = (to.y - from.y) / (to.x - from.x);
  const double half = thickness / 2 * Point{1, slope}.length();
  for (int along = Floor(from.x + 0.5); along + 0.5 < to.x; ++along) {
    const double middle = from.y + (along + 0.5 - from.x) * slope;
    for (int across = Floor(middle - half); across < middle + half; ++across) {
      const double covered =
          std::min(middle + half, across + 1.0) - std::max<double>(middle - half, across);
      Paint(steep ? across : along, steep ? along : across, colour, covered);
    }
  }
}

}  // namespace odeon::render
