#include "odeon/cli/openings/book_entry.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "odeon/cli/pgn/pgn_reader.h"
#include "odeon/cli/text_lines.h"
#include "odeon/engine/nearest.h"
#include "odeon/games/chess/fen.h"

namespace odeon::cli {
namespace {

constexpr size_t kMaxBookLineBytes = 65'536;

bool IsGap(char byte) { return kGaps.find(byte) != std::string_view::npos; }

std::string_view WithoutGap(std::string_view text) {
  return {std::ranges::find_if_not(text, IsGap), text.end()};
}

std::string_view FirstWord(std::string_view text) {
  text = WithoutGap(text);
  return {text.begin(), std::ranges::find_if(text, IsGap)};
}

std::string_view TakeWord(std::string_view& text) {
  const std::string_view word = FirstWord(text);
  text = WithoutGap(text).substr(word.size());
  return word;
}

bool TakeIf(std::string_view& text, absl::string_view wanted) {
  const std::string_view word = FirstWord(text);
  if (!absl::EqualsIgnoreCase({word.data(), word.size()}, wanted)) return false;
  TakeWord(text);
  return true;
}

bool IsNumber(std::string_view word) {
  return !word.empty() && std::ranges::all_of(word, absl::ascii_isdigit);
}

// In "Qh7#" the sign begins none.
std::string_view WithoutComment(std::string_view text) {
  for (size_t sign = text.find('#'); sign != std::string_view::npos;
       sign = text.find('#', sign + 1)) {
    if (sign == 0 || IsGap(text[sign - 1])) return text.substr(0, sign);
  }
  return text;
}

// That of an EPD record's operation, as in "hmvc 3;".
std::string_view OperandOf(std::string_view operations, absl::string_view code,
                           std::string_view fallback) {
  while (!operations.empty()) {
    bool quoted = false;
    const auto* const end = std::ranges::find_if(operations, [&](char byte) {
      quoted = quoted != (byte == '"');
      return byte == ';' && !quoted;
    });
    if (std::string_view one(operations.begin(), end); TakeIf(one, code)) return FirstWord(one);
    operations = {end == operations.end() ? end : end + 1, operations.end()};
  }
  return fallback;
}

BookEntry EntryOfPosition(std::string_view text) {
  BookEntry entry;
  for (int field = 0; field < 4; ++field) entry.fen.append(TakeWord(text)) += ' ';
  const std::string_view halfmoves = IsNumber(FirstWord(text)) ? TakeWord(text) : "0";
  const std::string_view fullmove = IsNumber(FirstWord(text)) ? TakeWord(text) : "1";
  const std::string_view next = FirstWord(text);
  // The operations c1 to c8, which are comments, look like moves too.
  const bool is_comment = next.size() == 2 && next[0] == 'c' &&
                          WithoutGap(text).find_first_of("\";") != std::string_view::npos;
  if (TakeIf(text, "moves") || next.ends_with('.') || (LooksLikeChessMove(next) && !is_comment)) {
    entry.moves = std::exchange(text, {});
  }
  // With a field missing, the counters would be taken for it.
  if (entry.fen.ends_with("  ")) return entry;
  entry.fen.append(OperandOf(text, "hmvc", halfmoves)) += ' ';
  entry.fen.append(OperandOf(text, "fmvn", fullmove));
  return entry;
}

BookEntry EntryOfGame(const PgnRecord& game, size_t plies) {
  const std::string* const fen = game.Find("FEN");
  BookEntry entry{.line = game.line};
  entry.fen = fen == nullptr || fen->empty() ? chess::kStartFen : *fen;
  int64_t line = game.line;
  for (size_t i = 0; i < std::min({game.moves.size(), plies, kMaxOpeningMoves + 1}); ++i) {
    const PgnRecord::Move& move = game.moves[i];
    entry.moves.append(move.line - std::exchange(line, move.line), '\n').append(move.text) += ' ';
  }
  if (const std::string* const variant = game.Find("Variant")) {
    const std::string name = absl::AsciiStrToLower(*variant);
    if (!name.empty() && name != "standard" && name != "chess" && name != "normal" &&
        name != "from position") {
      entry.defect = fmt::format("this is a game of {}, and not of chess", Quoted(*variant));
    }
  }
  return entry;
}

}  // namespace

BookEntry EntryOfLine(std::string_view text, bool is_chess) {
  text = WithoutComment(text);
  if (!is_chess) return {.moves = std::string(text)};
  TakeIf(text, "position");
  if (TakeIf(text, "startpos")) {
    TakeIf(text, "moves");
    return {.fen = std::string(chess::kStartFen), .moves = std::string(text)};
  }
  if (TakeIf(text, "fen") || std::ranges::count(FirstWord(text), '/') > 2) {
    return EntryOfPosition(text);
  }
  return {.moves = std::string(text)};
}

bool BeginsWithTag(std::istream& input) {
  // A pipe cannot be read twice.
  if (input.tellg() < 0) return input.peek() == '[';
  TextLines lines(input);
  std::string_view line = lines.Next();
  while (!line.empty() && WithoutGap(line).empty()) line = lines.Next();
  input.clear();
  input.seekg(0);
  return WithoutGap(line).starts_with('[');
}

absl::Status VisitLines(std::istream& input, const std::string& name, bool is_chess,
                        const EntryVisitor& visit) {
  TextLines lines(input);
  const auto error = [&](std::string_view problem) {
    return absl::FailedPreconditionError(fmt::format("{}:{}: {}", name, lines.number(), problem));
  };
  for (std::string_view line = lines.Next(); !line.empty(); line = lines.Next()) {
    line.remove_suffix(1);
    if (line.size() > kMaxBookLineBytes) return error("the line is too long for an opening");
    if (WithoutGap(WithoutComment(line)).empty()) continue;
    BookEntry entry = EntryOfLine(line, is_chess);
    entry.line = lines.number();
    if (!visit(std::move(entry))) return absl::OkStatus();
  }
  return lines.problem().empty() ? absl::OkStatus() : error(lines.problem());
}

absl::Status VisitPgnGames(std::istream& input, const std::string& name, size_t plies,
                           const EntryVisitor& visit) {
  PgnReader reader(input, name);
  PgnRecord game;
  while (true) {
    const absl::StatusOr<bool> more = reader.Next(game);
    if (!more.ok() || !*more || !visit(EntryOfGame(game, plies))) return more.status();
  }
}

}  // namespace odeon::cli
