#pragma once

// Shapes for tests, written out or drawn from a seed, and how to print them.

#include <array>
#include <cstdint>
#include <ostream>
#include <random>

#include "odeon/games/arcade/geometry/fixed.h"
#include "odeon/games/arcade/geometry/shape.h"

namespace odeon::arcade {

// These take whole lengths.
inline Vec At(int64_t x, int64_t y) { return {x * kOne, y * kOne}; }
inline Shape Point(int x, int y) { return {{At(x, y)}, 1, 0}; }
inline Shape Circle(int x, int y, int radius) { return {{At(x, y)}, 1, radius * kOne}; }
inline Shape Box(int left, int top, int right, int bottom) {
  return {{At(left, top), At(right, top), At(right, bottom), At(left, bottom)}, 4, 0};
}

inline Shape Triangle(Vec a, Vec b, Vec c) { return {{a, b, c}, 3, 0}; }

enum class Sort { kPoint, kCircle, kUprightBox, kRotatedBox, kTriangle, kFlatTriangle };

inline constexpr std::array kSorts = {Sort::kPoint,      Sort::kCircle,   Sort::kUprightBox,
                                      Sort::kRotatedBox, Sort::kTriangle, Sort::kFlatTriangle};

// Tiny shapes often touch exactly, and the largest would show an overflow.
inline constexpr Fixed kTiny = 12;
inline constexpr std::array kScales = {kTiny, 100 * kOne, kMostLength};

struct Encounter {
  Shape a;
  Vec motion;
  Shape b;
};

class Dice {
 public:
  explicit Dice(uint64_t seed) : bits_(seed) {}

  // Both ends included.
  int64_t Between(int64_t least, int64_t most);
  bool OneIn(int count) { return Between(1, count) == 1; }
  // Of any sign and any number of bits up to `bits`, which is at most 62.
  int64_t OfBits(int bits);
  // Each part is at most `reach` from 0, and is often 0 or as large as it may be.
  Vec Within(Fixed reach);

  // Shapes of sizes up to `scale`, at rest and close together, often corner to corner.
  Encounter Close(Sort a, Sort b, Fixed scale);
  // The same, with `a` drawn back and more or less aimed at where it was.
  Encounter Approaching(Sort a, Sort b, Fixed scale);

 private:
  Shape Centred(Sort sort, Fixed scale);
  Encounter Placed(Sort a, Sort b, Fixed scale, Vec centre);

  std::mt19937_64 bits_;
};

std::ostream& operator<<(std::ostream& out, Vec v);
std::ostream& operator<<(std::ostream& out, Direction direction);
std::ostream& operator<<(std::ostream& out, const Shape& shape);
std::ostream& operator<<(std::ostream& out, Sort sort);
std::ostream& operator<<(std::ostream& out, const Encounter& encounter);

}  // namespace odeon::arcade
