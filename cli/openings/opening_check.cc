#include "odeon/cli/openings/opening_check.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "odeon/cli/line_of_play.h"
#include "odeon/cli/pgn/chess_move.h"
#include "odeon/cli/pgn/pgn_reader.h"
#include "odeon/engine/move_text.h"
#include "odeon/engine/nearest.h"
#include "odeon/games/chess/fen.h"

namespace odeon::cli {
namespace {

constexpr size_t kMaxWordsOfMove = 16;

// A move as the book has it, and as the game does.
struct BookMove {
  std::string_view written;
  absl::StatusOr<std::string> move;
};

absl::Status Problem(const std::string& text) { return absl::FailedPreconditionError(text); }

// With what stands between them.
std::string_view FirstWords(std::string_view text, size_t count) {
  size_t end = 0;
  for (; count > 0 && text.find_first_not_of(kGaps, end) != std::string_view::npos; --count) {
    end = text.find_first_of(kGaps, text.find_first_not_of(kGaps, end));
  }
  return text.substr(0, end);
}

// Passes gaps and the numbers of moves, as in "1. e4" and "1...e5". Returns how many lines end
// there.
int64_t SkipToMove(std::string_view& text, bool is_chess) {
  for (int64_t lines = 0;;) {
    const size_t gap = std::min(text.find_first_not_of(kGaps), text.size());
    lines += std::ranges::count(text.substr(0, gap), '\n');
    text.remove_prefix(gap);
    const std::string_view word = FirstWords(text, 1);
    const size_t digits = std::min(word.find_first_not_of("0123456789"), word.size());
    const size_t dots = std::min(word.find_first_not_of('.', digits), word.size());
    if (is_chess && !PgnResultOf(word).empty()) {
      text.remove_prefix(word.size());
    } else if (dots > digits && (is_chess || dots == word.size())) {
      // Elsewhere "1.5" may be a move.
      text.remove_prefix(dots);
    } else {
      return lines;
    }
  }
}

// A move's text can hold spaces, so it is the fewest words that the game can read.
BookMove ReadMove(const Schema& schema, std::string_view text) {
  for (size_t count = 1; count <= kMaxWordsOfMove; ++count) {
    const std::string_view written = FirstWords(text, count);
    const absl::StatusOr<Move> move = ParseMove(schema, written);
    if (move.ok()) return {written, MoveText(schema, *move)};
  }
  const absl::StatusOr<int> action = ParseAction(schema, FirstWords(text, 1));
  const std::string_view written =
      FirstWords(text, action.ok() ? 1 + schema.actions[*action].choices.size() : 1);
  return {written, ParseMove(schema, written).status()};
}

BookMove PlayChessMove(chess::Position& position, std::string_view text) {
  const std::string_view written = FirstWords(text, 1);
  const absl::StatusOr<chess::Ply> ply = ParseChessMove(position, written);
  if (!ply.ok()) return {written, ply.status()};
  position.Play(*ply);
  return {written, UciOf(*ply)};
}

// A game of chess has been built from it, so it is sound.
chess::Position StartOf(const Game& game) {
  const std::vector<SettingSchema>& settings = game.schema().settings;
  return *chess::ParseFen(std::ranges::find(settings, "fen", &SettingSchema::name)->value);
}

}  // namespace

absl::StatusOr<OpeningCheck> OpeningCheck::For(const GameDefinition& game,
                                               const Settings& settings) {
  absl::StatusOr<std::shared_ptr<const Game>> built = BuildGame(game, settings);
  if (!built.ok()) return Problem(std::string(built.status().message()));
  return OpeningCheck(game, settings, *std::move(built));
}

absl::StatusOr<BookOpening> OpeningCheck::Play(const BookEntry& entry, size_t plies) {
  line_ = entry.line;
  if (!entry.defect.empty()) return Problem(entry.defect);
  BookOpening opening{.line = entry.line};
  absl::StatusOr<std::shared_ptr<const Game>> game = game_;
  if (!entry.fen.empty()) {
    const absl::StatusOr<chess::Position> start = chess::ParseFen(entry.fen);
    if (!start.ok()) return Problem("the position: " + std::string(start.status().message()));
    if (const std::string fen = FenOf(*start); fen != FenOf(StartOf(*game_))) {
      Settings settings = *settings_;
      opening.settings["fen"] = settings["fen"] = fen;
      game = BuildGame(*definition_, settings);
    }
  }
  const absl::Status status =
      game.ok() ? PlayMoves(**game, entry.moves, plies, opening.moves) : game.status();
  if (!status.ok()) return Problem(std::string(status.message()));
  return opening;
}

absl::Status OpeningCheck::PlayMoves(const Game& game, std::string_view text, size_t plies,
                                     std::vector<std::string>& moves) {
  LineOfPlay play(game, Seed{});
  if (play.NextSeats().empty()) return Problem("the game is over in this position");
  std::optional<chess::Position> position;
  if (is_chess()) position = StartOf(game);
  while (moves.size() < plies) {
    line_ += SkipToMove(text, is_chess());
    if (text.empty()) break;
    if (moves.size() == kMaxOpeningMoves) {
      return Problem(fmt::format("the opening has over {} moves", kMaxOpeningMoves));
    }
    BookMove reading = position ? PlayChessMove(*position, text) : ReadMove(game.schema(), text);
    absl::Status status = reading.move.ok() ? play.Play(*reading.move) : reading.move.status();
    if (status.ok() && play.NextSeats().empty()) status = Problem("it ends the game");
    if (!status.ok()) {
      return Problem(fmt::format("move {} of the opening, {}: {}", moves.size() + 1,
                                 Quoted(reading.written), std::string(status.message())));
    }
    moves.push_back(*std::move(reading.move));
    text.remove_prefix(reading.written.size());
  }
  return absl::OkStatus();
}

}  // namespace odeon::cli
