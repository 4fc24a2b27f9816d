#include "odeon/games/chess/evaluation.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

namespace odeon::chess {
namespace {

// In hundredths of a pawn, by role.
constexpr std::array kWorth = {0, 900, 500, 320, 300, 100, 0};

// From 0 in a corner to 6 in the middle.
int Centrality(Square square) {
  return std::min(square.file(), 7 - square.file()) + std::min(square.rank(), 7 - square.rank());
}

int WorthAt(const Placement& placement, Square square) {
  return kWorth[static_cast<int>(RoleOf(placement.At(square)))];
}

int Army(const Placement& placement, Colour colour) {
  int worth = 0;
  for (const Square square : placement.Of(colour) - placement.Of(Role::kKing)) {
    worth += WorthAt(placement, square) + 4 * Centrality(square);
  }
  for (const Square pawn : placement.Of(colour, Role::kPawn)) {
    worth += 6 * (colour == Colour::kWhite ? pawn.rank() - 1 : 6 - pawn.rank());
  }
  return worth;
}

// Where the other side has little left, its king is to be driven to the edge and followed there.
int Chase(const Placement& placement, Colour colour) {
  if (placement.Of(Other(colour)).size() > 3) return 0;
  const Square ours = placement.KingOf(colour);
  const Square theirs = placement.KingOf(Other(colour));
  const int gap = std::abs(ours.file() - theirs.file()) + std::abs(ours.rank() - theirs.rank());
  return 20 * (6 - Centrality(theirs)) + 10 * (14 - gap);
}

// The most that the side to move gains by one capture, and its recapture if the piece is guarded.
int BestCapture(const Placement& placement, Colour turn) {
  int best = 0;
  for (const Square prey : placement.Of(Other(turn)) - placement.Of(Role::kKing)) {
    if (WorthAt(placement, prey) <= best) continue;
    const Squares hunters = placement.Attackers(prey, turn, placement.Occupied());
    if (!hunters) continue;
    if (!placement.Attackers(prey, Other(turn), placement.Occupied())) {
      best = WorthAt(placement, prey);
      continue;
    }
    for (const Square hunter : hunters - placement.Of(Role::kKing)) {
      best = std::max(best, WorthAt(placement, prey) - WorthAt(placement, hunter));
    }
  }
  return best;
}

}  // namespace

double Evaluate(const Position& position) {
  const Placement& placement = position.placement;
  int lead = Army(placement, Colour::kWhite) - Army(placement, Colour::kBlack);
  lead += lead > 0 ? Chase(placement, Colour::kWhite) : -Chase(placement, Colour::kBlack);
  lead += BestCapture(placement, position.turn) * (position.turn == Colour::kWhite ? 1 : -1);
  // It never flattens, so that a side that is far ahead still looks for more.
  return lead / (std::abs(lead) + 800.0);
}

}  // namespace odeon::chess
