#include "odeon/cli/pgn/chess_move.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <vector>

#include "odeon/games/chess/san.h"

namespace odeon::cli {
namespace {

using chess::Ply;
using chess::Position;
using chess::Role;
using chess::Square;

// What a text says of a move.
struct Pattern {
  Role role = Role::kNone;
  std::optional<int> file;
  std::optional<int> rank;
  Square to;
  Role promotion = Role::kNone;
};

bool IsFile(char letter) { return letter >= 'a' && letter <= 'h'; }
bool IsRank(char digit) { return digit >= '1' && digit <= '8'; }

Role RoleOfLetter(char letter) {
  const size_t place = chess::kPieceLetters.find(letter);
  return place <= static_cast<size_t>(Role::kKing) ? static_cast<Role>(place) : Role::kNone;
}

// `text` has no marks.
std::optional<Pattern> PatternOf(const Position& position, std::string_view text) {
  if (text == "oo" || text == "00" || text == "ooo" || text == "000") {
    const int home = position.turn == chess::Colour::kWhite ? 0 : 7;
    return Pattern{Role::kKing, 4, home, Square::At(text.size() == 2 ? 6 : 2, home)};
  }
  Pattern pattern;
  if (!text.empty()) pattern.promotion = RoleOfLetter(absl::ascii_toupper(text.back()));
  if (pattern.promotion != Role::kNone) text.remove_suffix(1);
  if (text.size() < 2 || !IsFile(text[text.size() - 2]) || !IsRank(text.back())) return {};
  pattern.to = Square::At(text[text.size() - 2] - 'a', text.back() - '1');
  text.remove_suffix(2);

  if (!text.empty()) pattern.role = RoleOfLetter(text[0]);
  if (pattern.role != Role::kNone) text.remove_prefix(1);
  if (!text.empty() && IsFile(text[0])) pattern.file = text[0] - 'a';
  if (pattern.file) text.remove_prefix(1);
  if (!text.empty() && IsRank(text[0])) pattern.rank = text[0] - '1';
  if (pattern.rank) text.remove_prefix(1);
  if (!text.empty()) return {};

  if (pattern.role == Role::kNone && !(pattern.file && pattern.rank)) {
    pattern.role = Role::kPawn;
    pattern.file = pattern.file.value_or(pattern.to.file());
  }
  return pattern;
}

std::vector<Ply> Matches(const Position& position, const Pattern& pattern) {
  std::vector<Ply> plies;
  for (const Square from : position.placement.Of(position.turn)) {
    const chess::Piece piece = position.placement.At(from);
    if ((pattern.role != Role::kNone && pattern.role != chess::RoleOf(piece)) ||
        pattern.file.value_or(from.file()) != from.file() ||
        pattern.rank.value_or(from.rank()) != from.rank() ||
        !position.Targets(from).Contains(pattern.to)) {
      continue;
    }
    if (!chess::Promotes(piece, pattern.to)) {
      if (pattern.promotion == Role::kNone) plies.push_back({from, pattern.to});
      continue;
    }
    for (const Role role : chess::kPromotions) {
      if (pattern.promotion == role || pattern.promotion == Role::kNone) {
        plies.push_back({from, pattern.to, role});
      }
    }
  }
  return plies;
}

}  // namespace

absl::StatusOr<Ply> ParseChessMove(const Position& position, std::string_view text) {
  if (text.ends_with("e.p.")) text.remove_suffix(4);
  std::string bare(text);
  std::erase_if(bare, [](char each) {
    return std::string_view("xX:-=+#!?/").find(each) != std::string_view::npos;
  });
  const std::string lower = absl::AsciiStrToLower(bare);
  std::string capital = lower;
  if (!capital.empty()) capital[0] = absl::ascii_toupper(capital[0]);

  // Letter case tells a bishop from the b-file, so another is tried only where it may be a slip.
  const bool is_bishop = bare.starts_with('B') && bare == capital;
  const bool is_b_pawn = bare.starts_with('b');
  bool understood = false;
  for (const std::string& spelling : {bare, is_bishop ? bare : lower, is_b_pawn ? bare : capital}) {
    const std::optional<Pattern> pattern = PatternOf(position, spelling);
    if (!pattern) continue;
    understood = true;
    const std::vector<Ply> plies = Matches(position, *pattern);
    if (plies.size() == 1) return plies[0];
    if (plies.empty()) continue;
    std::vector<std::string> names(plies.size());
    std::ranges::transform(plies, names.begin(), [&](Ply ply) { return SanOf(position, ply); });
    std::ranges::sort(names);
    return absl::FailedPreconditionError(fmt::format("it could be {}", fmt::join(names, " or ")));
  }
  if (!understood) return absl::FailedPreconditionError("it is no move, such as Nf3 or g1f3");
  return absl::FailedPreconditionError(fmt::format(
      "it is illegal here for {}", position.turn == chess::Colour::kWhite ? "White" : "Black"));
}

std::string UciOf(Ply ply) {
  std::string text = ply.from.name() + ply.to.name();
  if (ply.promotion != Role::kNone) {
    text += absl::ascii_tolower(chess::kPieceLetters[static_cast<int>(ply.promotion)]);
  }
  return text;
}

}  // namespace odeon::cli
