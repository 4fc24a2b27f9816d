#include "odeon/games/chess/san.h"

#include <cstdlib>

namespace odeon::chess {
namespace {

char LetterOf(Role role) { return kPieceLetters[static_cast<int>(role)]; }

// As little of the square's name as tells the piece from others that could make the move.
std::string Origin(const Position& position, Role role, Ply ply) {
  bool has_rival = false;
  bool shares_file = false;
  bool shares_rank = false;
  for (const Square other : position.placement.Of(position.turn, role) - Squares::Of(ply.from)) {
    if (!position.Targets(other).Contains(ply.to)) continue;
    has_rival = true;
    shares_file = shares_file || other.file() == ply.from.file();
    shares_rank = shares_rank || other.rank() == ply.from.rank();
  }
  if (!has_rival) return "";
  if (shares_file && shares_rank) return ply.from.name();
  return ply.from.name().substr(shares_file ? 1 : 0, 1);
}

std::string WithoutCheck(const Position& position, Ply ply) {
  const Role role = RoleOf(position.placement.At(ply.from));
  const int files = ply.to.file() - ply.from.file();
  if (role == Role::kKing && std::abs(files) == 2) return files > 0 ? "O-O" : "O-O-O";
  if (role != Role::kPawn) {
    const bool captures = position.placement.At(ply.to) != Piece::kNone;
    return LetterOf(role) + Origin(position, role, ply) + (captures ? "x" : "") + ply.to.name();
  }
  std::string text = (files == 0 ? "" : ply.from.name().substr(0, 1) + "x") + ply.to.name();
  if (ply.promotion != Role::kNone) text += {'=', LetterOf(ply.promotion)};
  return text;
}

bool CanMove(const Position& position) {
  Squares targets;
  for (const Square from : position.placement.Of(position.turn)) targets |= position.Targets(from);
  return static_cast<bool>(targets);
}

}  // namespace

std::string SanOf(const Position& position, Ply ply) {
  Position after = position;
  after.Play(ply);
  std::string text = WithoutCheck(position, ply);
  if (after.InCheck()) text += CanMove(after) ? '+' : '#';
  return text;
}

}  // namespace odeon::chess
