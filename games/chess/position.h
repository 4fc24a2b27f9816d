#pragma once

// How chess pieces move, apart from any engine state.

#include <odeon/game.h>

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace odeon::chess {

// In reading order: a8 has the index 0, and h1 has 63.
struct Square : Entity {
  static Square AtIndex(int index) { return {{index + 1}}; }
  // Both count from 0, at a1.
  static Square At(int file, int rank) { return AtIndex((7 - rank) * 8 + file); }

  int file() const { return index() % 8; }
  int rank() const { return 7 - index() / 8; }
  std::string name() const {
    return {static_cast<char>('a' + file()), static_cast<char>('1' + rank())};
  }
};
using Squares = Subset<Square>;

enum class Colour : uint8_t { kWhite, kBlack };
constexpr Colour Other(Colour colour) {
  return colour == Colour::kWhite ? Colour::kBlack : Colour::kWhite;
}

// A pawn is promoted to one of the first five, with kNone for any other move.
enum class Role : uint8_t { kNone, kQueen, kRook, kBishop, kKnight, kPawn, kKing };
inline constexpr std::array kPromotions = {Role::kQueen, Role::kRook, Role::kBishop, Role::kKnight};

// 0 is an empty square. Then come White's roles, and then Black's.
enum class Piece : uint8_t { kNone };
// As FEN writes each piece.
inline constexpr std::string_view kPieceLetters = " QRBNPKqrbnpk";

constexpr Piece PieceOf(Colour colour, Role role) {
  return static_cast<Piece>(static_cast<int>(colour) * 6 + static_cast<int>(role));
}
constexpr Colour ColourOf(Piece piece) {
  return static_cast<int>(piece) > 6 ? Colour::kBlack : Colour::kWhite;
}
constexpr Role RoleOf(Piece piece) {
  return static_cast<Role>(static_cast<int>(piece) - static_cast<int>(ColourOf(piece)) * 6);
}

// One side's move. The king castles by moving two squares.
struct Ply {
  Square from;
  Square to;
  Role promotion = Role::kNone;
};

// The corners of the rooks, in the order in which FEN gives castling rights: "KQkq".
inline constexpr std::array<Square, 4> kCorners = {{{{64}}, {{57}}, {{8}}, {{1}}}};

inline constexpr Squares kEndRanks{0xff000000000000ff};

// Pieces on squares. A value.
class Placement {
 public:
  Piece At(Square square) const { return pieces_[square.index()]; }
  const std::array<Piece, 64>& pieces() const { return pieces_; }
  void Put(Square square, Piece piece);

  Squares Of(Colour colour) const { return by_colour_[static_cast<int>(colour)]; }
  Squares Of(Role role) const { return by_role_[static_cast<int>(role)]; }
  Squares Of(Colour colour, Role role) const { return Of(colour) & Of(role); }
  Squares Occupied() const { return by_colour_[0] | by_colour_[1]; }
  // That side must have one.
  Square KingOf(Colour colour) const { return *Of(colour, Role::kKing).begin(); }

  // The pieces of that side that would attack `target` if only `occupied` stood in their way.
  Squares Attackers(Square target, Colour colour, Squares occupied) const;
  Squares Checkers(Colour of_king) const {
    return Attackers(KingOf(of_king), Other(of_king), Occupied());
  }
  // Kings alone, with one knight, or with bishops that all stand on one colour.
  bool CannotMate() const;

 private:
  std::array<Piece, 64> pieces_{};
  std::array<Squares, 2> by_colour_;
  std::array<Squares, 7> by_role_;
};

// All that a FEN says.
struct Position {
  Placement placement;
  Colour turn = Colour::kWhite;
  Squares castling;   // The corners whose rooks may yet castle.
  Square en_passant;  // Null unless the capture is legal.
  int halfmoves = 0;  // Since a capture or a pawn's move.
  int fullmove = 1;

  // Whether the rest may be called. It is less than ParseFen asks, and quick.
  bool IsPlayable() const;
  bool InCheck() const { return static_cast<bool>(placement.Checkers(turn)); }
  // Where the piece on `from`, which is of the side to move, can legally go.
  Squares Targets(Square from) const;
  // Sets `en_passant` to the square that a pawn has just passed, if it can be taken there.
  void OfferEnPassant(Square passed);
  // `ply` is legal.
  void Play(Ply ply);
};

// Whether moving that piece there calls for a promotion.
inline bool Promotes(Piece piece, Square to) {
  return RoleOf(piece) == Role::kPawn && kEndRanks.Contains(to);
}

}  // namespace odeon::chess
