#include "odeon/games/chess/fen.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <vector>

#include "odeon/engine/nearest.h"

namespace odeon::chess {
namespace {

constexpr std::string_view kCastlingLetters = "KQkq";

// What is wrong with a field, if anything.
using Fault = std::string;

std::string_view NameOf(Colour colour) { return colour == Colour::kWhite ? "White" : "Black"; }

Fault ReadRank(std::string_view text, int rank, Placement& placement) {
  int file = 0;
  for (const char letter : text) {
    const size_t piece = kPieceLetters.find(letter);
    if (letter >= '1' && letter <= '8') {
      file += letter - '0';
    } else if (piece == std::string_view::npos) {
      return fmt::format("rank {} has {}, which is no piece", rank + 1, Quoted({&letter, 1}));
    } else if (file++ < 8) {
      placement.Put(Square::At(file - 1, rank), static_cast<Piece>(piece));
    }
  }
  return file == 8 ? "" : fmt::format("rank {} has {} squares, not 8", rank + 1, file);
}

Fault CheckArmy(const Placement& placement, Colour colour) {
  const auto count = [&](Role role) { return placement.Of(colour, role).size(); };
  if (count(Role::kKing) != 1) {
    return fmt::format("{} has {} kings, not 1", NameOf(colour), count(Role::kKing));
  }
  int pawns = count(Role::kPawn) + std::max(0, count(Role::kQueen) - 1);
  for (const Role role : {Role::kRook, Role::kBishop, Role::kKnight}) {
    pawns += std::max(0, count(role) - 2);
  }
  if (pawns <= 8) return "";
  return fmt::format("{} has {} pawns and promoted pieces, more than 8", NameOf(colour), pawns);
}

Fault ReadPlacement(const std::string& text, Position& position) {
  const std::vector<std::string> ranks = absl::StrSplit(text, '/');
  if (ranks.size() != 8) return fmt::format("it must have 8 ranks, not {}", ranks.size());
  Placement& placement = position.placement;
  Fault fault;
  for (int i = 0; i < 8 && fault.empty(); ++i) fault = ReadRank(ranks[i], 7 - i, placement);
  for (const Colour colour : {Colour::kWhite, Colour::kBlack}) {
    if (fault.empty()) fault = CheckArmy(placement, colour);
  }
  const Squares strays = placement.Of(Role::kPawn) & kEndRanks;
  return fault.empty() && strays ? "a pawn stands on " + (*strays.begin()).name() : fault;
}

Fault ReadTurn(const std::string& text, Position& position) {
  const std::string side = absl::AsciiStrToLower(text);
  if (side != "w" && side != "b") return "it must be w or b";
  position.turn = side == "w" ? Colour::kWhite : Colour::kBlack;
  if (position.placement.Checkers(Other(position.turn))) {
    return fmt::format("{} is in check, and it is not their turn", NameOf(Other(position.turn)));
  }
  if (position.placement.Checkers(position.turn).size() <= 2) return "";
  return fmt::format("{} is in check from more than two pieces", NameOf(position.turn));
}

Fault ReadCastling(const std::string& text, Position& position) {
  if (text == "-") return "";
  for (const char letter : text) {
    const size_t right = kCastlingLetters.find(letter);
    if (right == std::string_view::npos || position.castling.Contains(kCorners[right])) {
      return "it must be - or some of KQkq, each once";
    }
    const Square corner = kCorners[right];
    const Square home = Square::At(4, corner.rank());
    const Colour colour = corner.rank() == 0 ? Colour::kWhite : Colour::kBlack;
    if (position.placement.KingOf(colour) != home ||
        position.placement.At(corner) != PieceOf(colour, Role::kRook)) {
      return fmt::format("{} needs {}'s king on {} and rook on {}", letter, NameOf(colour),
                         home.name(), corner.name());
    }
    position.castling |= Squares::Of(corner);
  }
  return "";
}

Fault ReadEnPassant(const std::string& text, Position& position) {
  if (text == "-") return "";
  const int rank = position.turn == Colour::kWhite ? 5 : 2;
  const int file = absl::ascii_tolower(text[0]) - 'a';
  if (text.size() != 2 || file < 0 || file > 7 || text[1] != '1' + rank) {
    return fmt::format("with {} to move it must be - or a square of rank {}", NameOf(position.turn),
                       rank + 1);
  }
  const int onward = position.turn == Colour::kWhite ? -1 : 1;
  const Square passed = Square::At(file, rank);
  const Square left = Square::At(file, rank - onward);
  const Square reached = Square::At(file, rank + onward);
  if (position.placement.At(reached) != PieceOf(Other(position.turn), Role::kPawn) ||
      position.placement.Occupied() & (Squares::Of(passed) | Squares::Of(left))) {
    return fmt::format("no pawn can just have moved from {} to {}", left.name(), reached.name());
  }
  position.OfferEnPassant(passed);
  return "";
}

Fault ReadCount(const std::string& text, int& count) {
  if (absl::SimpleAtoi(text, &count) && count >= 0 && count <= kMaxFenCount) return "";
  return fmt::format("it must be a whole number from 0 to {}", kMaxFenCount);
}

Fault ReadHalfmoves(const std::string& text, Position& position) {
  return ReadCount(text, position.halfmoves);
}

Fault ReadFullmove(const std::string& text, Position& position) {
  Fault fault = ReadCount(text, position.fullmove);
  position.fullmove = std::max(position.fullmove, 1);  // Many programs write 0 for "unknown".
  return fault;
}

struct FieldReader {
  std::string_view name;
  Fault (*read)(const std::string&, Position&);
};

constexpr size_t kRequiredFields = 4;
constexpr std::array<FieldReader, 6> kFields = {{{"piece placement", ReadPlacement},
                                                 {"side to move", ReadTurn},
                                                 {"castling", ReadCastling},
                                                 {"en passant", ReadEnPassant},
                                                 {"halfmove clock", ReadHalfmoves},
                                                 {"fullmove number", ReadFullmove}}};

}  // namespace

absl::StatusOr<Position> ParseFen(std::string_view text) {
  const std::vector<std::string> fields =
      absl::StrSplit(std::string(text), absl::ByAnyChar(" \t\r\n"), absl::SkipEmpty());
  if (fields.size() == 1 && absl::EqualsIgnoreCase(fields[0], "startpos")) {
    return ParseFen(kStartFen);
  }
  Position position;
  for (size_t i = 0; i < kFields.size() && i < std::max(fields.size(), kRequiredFields); ++i) {
    if (i == fields.size()) {
      return absl::InvalidArgumentError(fmt::format("the {} field is missing", kFields[i].name));
    }
    if (const Fault fault = kFields[i].read(fields[i], position); !fault.empty()) {
      return absl::InvalidArgumentError(
          fmt::format("the {} field, {}: {}", kFields[i].name, Quoted(fields[i]), fault));
    }
  }
  if (fields.size() <= kFields.size()) return position;
  return absl::InvalidArgumentError(fmt::format("{} follows the {} field, which is the last",
                                                Quoted(fields[6]), kFields.back().name));
}

std::string FenOf(const Position& position) {
  std::string fen;
  for (int index = 0; index < 64; ++index) {
    if (index > 0 && index % 8 == 0) fen += '/';
    const Piece piece = position.placement.At(Square::AtIndex(index));
    if (piece != Piece::kNone) {
      fen += kPieceLetters[static_cast<int>(piece)];
    } else if (!fen.empty() && absl::ascii_isdigit(fen.back())) {
      ++fen.back();
    } else {
      fen += '1';
    }
  }
  std::string rights;
  for (size_t right = 0; right < kCorners.size(); ++right) {
    if (position.castling.Contains(kCorners[right])) rights += kCastlingLetters[right];
  }
  return fmt::format("{} {} {} {} {} {}", fen, position.turn == Colour::kWhite ? 'w' : 'b',
                     rights.empty() ? "-" : rights,
                     position.en_passant ? position.en_passant.name() : "-", position.halfmoves,
                     position.fullmove);
}

}  // namespace odeon::chess
