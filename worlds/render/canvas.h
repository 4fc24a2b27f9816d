#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

namespace odeon::render {

struct Colour {
  uint8_t red = 0;
  uint8_t green = 0;
  uint8_t blue = 0;
};

inline constexpr Colour kInk{38, 42, 54};
inline constexpr Colour kPaper{250, 248, 243};

// `from` at 0 or less, and `to` at 1 or more.
Colour Mix(Colour from, Colour to, double share);
// A soft colour that follows from the number alone. Numbers that are close differ more in
// lightness than in hue, since neighbours in a tileset tend to be parts of one thing.
Colour ColourOfNumber(uint32_t number);

struct Point {
  double x = 0;
  double y = 0;

  double length() const { return std::sqrt(x * x + y * y); }
  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend Point operator*(Point a, double factor) { return {a.x * factor, a.y * factor}; }
};

// Pixels, and shapes with smooth edges. What falls outside is left out.
class Canvas {
 public:
  Canvas(int width, int height)
      : width_(width), height_(height), pixels_(static_cast<size_t>(width) * height, kPaper) {}

  int width() const { return width_; }
  int height() const { return height_; }
  // Row by row.
  const Colour* data() const { return pixels_.data(); }

  void Paint(int x, int y, Colour colour, double opacity = 1);
  void Disc(Point centre, double radius, Colour colour) { Box(centre, radius, radius, colour); }
  // A square that reaches `half` from its centre, with corners of that radius.
  void Box(Point centre, double half, double corner, Colour colour);
  void Line(Point from, Point to, double thickness, Colour colour);

 private:
  int width_;
  int height_;
  std::vector<Colour> pixels_;
};

}  // namespace odeon::render
