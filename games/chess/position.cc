#include "odeon/games/chess/position.h"

#include <bit>
#include <cstdlib>
#include <utility>

#include "odeon/games/chess/attacks.h"

namespace odeon::chess {
namespace {

constexpr Squares kLightSquares{0xaa55aa55aa55aa55};

// `ranks` further on, as that side sees it.
Square Ahead(Square from, Colour colour, int ranks) {
  return Square::AtIndex(from.index() + (colour == Colour::kWhite ? -8 : 8) * ranks);
}

Square Beside(Square from, int files) { return Square::AtIndex(from.index() + files); }

Squares PawnMoves(const Position& position, Square from) {
  const Colour us = position.turn;
  const Squares occupied = position.placement.Occupied();
  Squares pushes = Squares::Of(Ahead(from, us, 1)) - occupied;
  if (pushes && from.rank() == (us == Colour::kWhite ? 1 : 6)) {
    pushes |= Squares::Of(Ahead(from, us, 2)) - occupied;
  }
  const Squares prey = position.placement.Of(Other(us)) | Squares::Of(position.en_passant);
  return pushes | (PawnAttacks(from, us) & prey);
}

// The square that the king ends on is checked as that of any other move is.
Squares Castlings(const Position& position, Square king) {
  const Placement& placement = position.placement;
  Squares targets;
  for (const Square corner :
       position.castling& RookAttacks(king, placement.Occupied()) & placement.Of(position.turn)) {
    const int way = corner.file() > king.file() ? 1 : -1;
    if (!position.InCheck() &&
        !placement.Attackers(Beside(king, way), Other(position.turn), placement.Occupied())) {
      targets |= Squares::Of(Beside(king, 2 * way));
    }
  }
  return targets;
}

// Without regard to the king's safety, and with the side's own pieces.
Squares Reach(const Position& position, Square from) {
  const Squares occupied = position.placement.Occupied();
  switch (RoleOf(position.placement.At(from))) {
    case Role::kQueen:
      return RookAttacks(from, occupied) | BishopAttacks(from, occupied);
    case Role::kRook:
      return RookAttacks(from, occupied);
    case Role::kBishop:
      return BishopAttacks(from, occupied);
    case Role::kKnight:
      return KnightAttacks(from);
    case Role::kPawn:
      return PawnMoves(position, from);
    case Role::kKing:
      return KingAttacks(from) | Castlings(position, from);
    case Role::kNone:
      break;
  }
  return {};
}

// The square whose piece, if any, that move takes.
Square Victim(const Position& position, Square from, Square to) {
  const bool in_passing =
      to == position.en_passant && RoleOf(position.placement.At(from)) == Role::kPawn;
  return in_passing ? Ahead(to, position.turn, -1) : to;
}

}  // namespace

void Placement::Put(Square square, Piece piece) {
  for (const Piece changed : {std::exchange(pieces_[square.index()], piece), piece}) {
    if (changed == Piece::kNone) continue;
    by_colour_[static_cast<int>(ColourOf(changed))].bits ^= Squares::Of(square).bits;
    by_role_[static_cast<int>(RoleOf(changed))].bits ^= Squares::Of(square).bits;
  }
}

Squares Placement::Attackers(Square target, Colour colour, Squares occupied) const {
  return Of(colour) &
         ((RookAttacks(target, occupied) & (Of(Role::kRook) | Of(Role::kQueen))) |
          (BishopAttacks(target, occupied) & (Of(Role::kBishop) | Of(Role::kQueen))) |
          (KnightAttacks(target) & Of(Role::kKnight)) | (KingAttacks(target) & Of(Role::kKing)) |
          (PawnAttacks(target, Other(colour)) & Of(Role::kPawn)));
}

bool Placement::CannotMate() const {
  const Squares men = Occupied() - Of(Role::kKing);
  if (men == Of(Role::kKnight)) return men.size() <= 1;
  return men == Of(Role::kBishop) && (!(men & kLightSquares) || !(men - kLightSquares));
}

bool Position::IsPlayable() const {
  for (const Colour colour : {Colour::kWhite, Colour::kBlack}) {
    if (!std::has_single_bit(placement.Of(colour, Role::kKing).bits)) return false;
    const Square home = Square::At(4, colour == Colour::kWhite ? 0 : 7);
    if (castling & placement.Of(colour) && placement.KingOf(colour) != home) return false;
  }
  return !(kEndRanks & (placement.Of(Role::kPawn) | Squares::Of(en_passant)));
}

Squares Position::Targets(Square from) const {
  const Squares reach = Reach(*this, from) - placement.Of(turn) - placement.Of(Role::kKing);
  if (!reach) return reach;
  const Square king = placement.KingOf(turn);
  const Squares vacated = placement.Occupied() - Squares::Of(from);
  // Most pieces shield nothing, and then any move of theirs is safe.
  if (from != king && !en_passant && !placement.Attackers(king, Other(turn), vacated)) return reach;
  Squares safe;
  for (const Square to : reach) {
    const Squares taken = Squares::Of(Victim(*this, from, to));
    const Squares occupied = (vacated - taken) | Squares::Of(to);
    if (!(placement.Attackers(from == king ? to : king, Other(turn), occupied) - taken)) {
      safe |= Squares::Of(to);
    }
  }
  return safe;
}

void Position::OfferEnPassant(Square passed) {
  en_passant = passed;
  for (const Square pawn : PawnAttacks(passed, Other(turn)) & placement.Of(turn, Role::kPawn)) {
    if (Targets(pawn).Contains(passed)) return;
  }
  en_passant = {};
}

void Position::Play(Ply ply) {
  const auto [from, to, promotion] = ply;
  const Piece piece = placement.At(from);
  const Role role = RoleOf(piece);
  halfmoves = role == Role::kPawn || placement.At(to) != Piece::kNone ? 0 : halfmoves + 1;
  placement.Put(Victim(*this, from, to), Piece::kNone);
  placement.Put(from, Piece::kNone);
  placement.Put(to, promotion == Role::kNone ? piece : PieceOf(turn, promotion));

  const int files = to.file() - from.file();
  if (role == Role::kKing && std::abs(files) == 2) {
    placement.Put(Square::At(files > 0 ? 7 : 0, from.rank()), Piece::kNone);
    placement.Put(Beside(from, files / 2), PieceOf(turn, Role::kRook));
  }
  castling = castling - Squares::Of(from) - Squares::Of(to);
  if (role == Role::kKing) {
    const int own = 2 * static_cast<int>(turn);
    castling = castling - Squares::Of(kCorners[own]) - Squares::Of(kCorners[own + 1]);
  }

  if (turn == Colour::kBlack) ++fullmove;
  turn = Other(turn);
  en_passant = {};
  if (role == Role::kPawn && std::abs(to.rank() - from.rank()) == 2) {
    OfferEnPassant(Ahead(to, turn, 1));
  }
}

}  // namespace odeon::chess
