#include <absl/strings/numbers.h>

#include <algorithm>
#include <array>

#include "odeon/worlds/render/network_layout.h"
#include "odeon/worlds/render/pictures.h"

namespace odeon::render {
namespace {

constexpr Colour kEdge{120, 128, 146};
constexpr std::array<Colour, 5> kNodes = {
    {{56, 116, 208}, {150, 96, 56}, {96, 164, 88}, {214, 112, 76}, {148, 104, 188}}};
// Past this many pixels of edges the picture is solid, and only some are drawn.
constexpr double kMostEdgeLength = 3e7;

// A town takes a colour for the good of which it has most.
Colour ColourOf(const Node& node) {
  size_t goods = 0;
  size_t chosen = 0;
  int most = 0;
  for (const auto& [name, text] : node.properties) {
    int supply = 0;
    if (!name.starts_with("supply_") || !absl::SimpleAtoi(text, &supply)) continue;
    ++goods;
    if (supply > most) chosen = goods;
    most = std::max(most, supply);
  }
  return kNodes[chosen % kNodes.size()];
}

// Moves the points into pixels, and returns a canvas that has a margin round them.
Canvas Frame(std::vector<Point>& points, int most_pixels) {
  const auto [left, right] = std::ranges::minmax(points, {}, &Point::x);
  const auto [top, bottom] = std::ranges::minmax(points, {}, &Point::y);
  const Point size{right.x - left.x, bottom.y - top.y};
  const double margin = 0.05 * most_pixels;
  const double scale = (most_pixels - 2 * margin) / std::max({size.x, size.y, 1e-12});
  for (Point& at : points) at = (at - Point{left.x, top.y}) * scale + Point{margin, margin};
  const auto pixels = [&](double length) {
    return std::clamp(static_cast<int>(std::lround(length * scale + 2 * margin)), 1, most_pixels);
  };
  return {pixels(size.x), pixels(size.y)};
}

void DrawArrowhead(Point from, Point to, double radius, double thickness, Canvas& canvas) {
  const double length = (to - from).length();
  if (length < 3 * radius) return;
  const Point back = (from - to) * (radius / length);
  const Point aside = Point{back.y, -back.x} * 0.45;
  canvas.Line(to + back, to + back * 2.2 + aside, thickness, kEdge);
  canvas.Line(to + back, to + back * 2.2 - aside, thickness, kEdge);
}

void DrawEdges(const std::vector<Edge>& edges, const std::vector<Point>& points, double radius,
               Canvas& canvas) {
  const double thickness = std::max(radius / 4, 0.25);
  double length = 0;
  for (const Edge& edge : edges) length += (points[edge.from] - points[edge.to]).length();
  const size_t stride = 1 + static_cast<size_t>(length / kMostEdgeLength);
  const bool detailed = radius >= 4 && edges.size() <= 100'000;
  for (size_t i = 0; i < edges.size(); i += stride) {
    const Point from = points[edges[i].from];
    const Point to = points[edges[i].to];
    canvas.Line(from, to, thickness, kEdge);
    if (!detailed) continue;
    if (edges[i].directed) DrawArrowhead(from, to, radius, thickness, canvas);
    if (edges[i].from == edges[i].to) {
      canvas.Disc(from - Point{0, 1.3 * radius}, radius, kEdge);
      canvas.Disc(from - Point{0, 1.3 * radius}, radius - thickness, kPaper);
    }
  }
}

}  // namespace

Canvas NetworkPicture(const World& world, int most_pixels) {
  const std::vector<Node>& nodes = world.parts().nodes;
  std::vector<Point> points = LayOut(world);
  Canvas canvas = Frame(points, most_pixels);
  const double room =
      std::sqrt(1.0 * canvas.width() * canvas.height() / static_cast<double>(nodes.size()));
  const double radius = std::max(std::min(room / 13, most_pixels / 64.0), 0.2);
  DrawEdges(world.parts().edges, points, radius, canvas);
  for (size_t node = 0; node < nodes.size(); ++node) {
    const Colour colour = ColourOf(nodes[node]);
    if (radius >= 3) canvas.Disc(points[node], radius, Mix(colour, kInk, 0.6));
    canvas.Disc(points[node], radius >= 3 ? 0.82 * radius : 1.5 * radius, colour);
  }
  return canvas;
}

}  // namespace odeon::render
