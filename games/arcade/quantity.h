#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "odeon/games/arcade/geometry/fixed.h"

namespace odeon::arcade {

constexpr uint64_t Bit(int index) { return uint64_t{1} << static_cast<unsigned>(index); }

// Calls `visit` with the index of each bit, rising.
template <class Visit>
void ForEachBit(uint64_t bits, const Visit& visit) {
  for (; bits != 0; bits &= bits - 1) visit(std::countr_zero(bits));
}

// A bit for each entry of "objects", and then for what else can be hit.
using Kinds = uint64_t;
inline constexpr int kMostKinds = 56;
enum Scenery : uint8_t { kLeftEdge = kMostKinds, kRightEdge, kTopEdge, kBottomEdge, kWalls };
inline constexpr Kinds kAllObjects = Bit(kMostKinds) - 1;
inline constexpr Kinds kEdges = Bit(kWalls) - Bit(kLeftEdge);

// A game's variables, and then these. A new object gets them in this order.
using Properties = uint64_t;
inline constexpr int kMostVariables = 32;
enum Property : uint8_t {
  kSeat = kMostVariables,
  kSize,
  kWidth,
  kHeight,
  kX,
  kY,
  kAngle,
  kVx,
  kVy,
  kSpeed,
  kHeading,
  kAge,
  kProperties
};
inline constexpr std::array<const char*, kProperties - kSeat> kPropertyNames = {
    "seat", "size", "width", "height", "x", "y", "angle", "vx", "vy", "speed", "heading", "age"};

// The things that a component knows of: its object, what set it off, and then rules' variables.
inline constexpr int kNoBinding = -1;
inline constexpr int kSelf = 0;
inline constexpr int kOther = 1;
inline constexpr int kBindings = 6;

// One step of a formula, in postfix order.
struct Operation {
  enum class Code : uint8_t {
    // These take nothing.
    kConstant,   // `value`.
    kCounter,    // Number `index`.
    kProperty,   // `index` of `binding`, or without one, of the closest of the kinds `value`.
    kParameter,  // `index` of the object's component number `value`.
    kMemory,     // The slot `index`.
    kCount,      // Of the kinds `value`.
    kIndex,
    kRow,
    kColumn,
    kTime,
    kRuleScore,
    kPointerX,
    kPointerY,
    // These take one number.
    kNegate,
    kNot,
    kAbs,
    kSign,
    kFloor,
    kRound,
    kSqrt,
    kSin,
    kCos,
    // These take two.
    kAdd,
    kSubtract,
    kMultiply,
    kDivide,
    kRemainder,
    kLess,
    kAtMost,
    kEqual,
    kUnequal,
    kAtLeast,
    kGreater,
    kAnd,
    kOr,
    kMin,
    kMax,
    kRandom,
    kKeptRandom,  // Drawn once for each object, and kept in the slot `index`.
  };

  Code code = Code::kConstant;
  int binding = kNoBinding;
  int index = 0;
  int64_t value = 0;
};

// A number that is worked out in play, and kept within its bounds. Empty if it was not given.
struct Quantity {
  // No more numbers than this wait at once.
  static constexpr int kMostDepth = 256;

  static Quantity Of(Fixed value) { return {{{.value = value}}}; }

  bool empty() const { return operations.empty(); }
  bool is_constant() const {
    return operations.size() == 1 && operations[0].code == Operation::Code::kConstant;
  }

  std::vector<Operation> operations;
  Fixed min = -kMostFixed;
  Fixed max = kMostFixed;
};

}  // namespace odeon::arcade
