#pragma once

// The squares that each piece attacks, from tables that are made at compile time.

#include <array>
#include <bit>
#include <cstdint>

#include "odeon/games/chess/position.h"

namespace odeon::chess {
namespace internal {

// Steps are in reading order, so the first two of each slider lead to higher indexes.
inline constexpr std::array<Place, 4> kStraight = {{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
inline constexpr std::array<Place, 4> kDiagonal = {{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};
inline constexpr std::array<Place, 4> kWideLeaps = {{{2, 1}, {2, -1}, {-2, 1}, {-2, -1}}};
inline constexpr std::array<Place, 4> kTallLeaps = {{{1, 2}, {1, -2}, {-1, 2}, {-1, -2}}};

constexpr uint64_t Ray(int index, Place step, int length) {
  uint64_t ray = 0;
  for (int i = 1; i <= length; ++i) {
    const int x = index % 8 + i * step.x;
    const int y = index / 8 + i * step.y;
    if (x >= 0 && x < 8 && y >= 0 && y < 8) ray |= uint64_t{1} << (y * 8 + x);
  }
  return ray;
}

struct Reach {
  std::array<uint64_t, 8> rays{};  // Straight, and then diagonal.
  std::array<uint64_t, 2> pawn{};  // By colour.
  uint64_t knight = 0;
  uint64_t king = 0;
};

inline constexpr std::array<Reach, 64> kReach = [] {
  std::array<Reach, 64> all;
  for (int index = 0; index < 64; ++index) {
    Reach& reach = all[index];
    for (int way = 0; way < 4; ++way) {
      reach.rays[way] = Ray(index, kStraight[way], 7);
      reach.rays[4 + way] = Ray(index, kDiagonal[way], 7);
      reach.pawn[way < 2 ? 1 : 0] |= Ray(index, kDiagonal[way], 1);
      reach.knight |= Ray(index, kWideLeaps[way], 1) | Ray(index, kTallLeaps[way], 1);
      reach.king |= Ray(index, kStraight[way], 1) | Ray(index, kDiagonal[way], 1);
    }
  }
  return all;
}();

// Each of four rays, less what lies behind its first blocker. The last square of the board stands
// in where there is none, since nothing lies behind it.
inline Squares Slide(Square from, Squares occupied, int first_ray) {
  uint64_t attacks = 0;
#pragma GCC unroll 4
  for (int way = 0; way < 4; ++way) {
    const uint64_t ray = kReach[from.index()].rays[first_ray + way];
    const uint64_t blockers = ray & occupied.bits;
    const int nearest = way < 2 ? std::countr_zero(blockers | uint64_t{1} << 63U)
                                : 63 - std::countl_zero(blockers | 1U);
    attacks |= ray ^ kReach[nearest].rays[first_ray + way];
  }
  return {attacks};
}

}  // namespace internal

inline Squares RookAttacks(Square from, Squares occupied) {
  return internal::Slide(from, occupied, 0);
}
inline Squares BishopAttacks(Square from, Squares occupied) {
  return internal::Slide(from, occupied, 4);
}
inline Squares KnightAttacks(Square from) { return {internal::kReach[from.index()].knight}; }
inline Squares KingAttacks(Square from) { return {internal::kReach[from.index()].king}; }
inline Squares PawnAttacks(Square from, Colour colour) {
  return {internal::kReach[from.index()].pawn[static_cast<int>(colour)]};
}

}  // namespace odeon::chess
