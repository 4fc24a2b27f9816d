#include <optional>

#include "odeon/worlds/files/formats.h"
#include "odeon/worlds/files/sokoban_board.h"
#include "odeon/worlds/files/text.h"

namespace odeon::world_files {
namespace {

// Whether a line holds the moves of a solution or a saved game.
bool IsMovesLine(std::string_view line) {
  return line.find_first_not_of("lurdLURD0123456789()[]{}* ") == std::string_view::npos &&
         line.find_first_of("lurdLURD") != std::string_view::npos;
}

// Finds the levels among a collection's lines, and gives each its title.
class Collection {
 public:
  Collection(const TextFile& file, Reading& reading)
      : file_(file), reading_(reading), board_(file.path, reading) {}

  Levels Read() {
    for (Lines lines(file_.text); lines.Next();) {
      reading_.Step();
      if (!in_comment_ && (IsBoardLine(lines.line()) || IsWithinBoard(lines))) {
        board_.Add(lines.line(), lines.number());
      } else {
        EndBoard();
        Note(lines);
      }
    }
    EndBoard();
    KeepLast();
    if (levels_.empty()) file_.Fail(0, "there is no Sokoban level in it");
    return std::move(levels_);
  }

 private:
  // Between two rows, a line of floor is an empty row unless it parts two levels. A line with walls
  // at its ends is a row with a mistake in it, unless it has the words of a framed comment.
  bool IsWithinBoard(const Lines& lines) const {
    const std::string_view line = Trim(lines.line());
    if (board_.empty() || line.empty() || !BoardFollows(lines)) return false;
    if (line.find_first_not_of("-_") == std::string_view::npos) {
      return !board_.has_player() || !PlayerFollows(lines);
    }
    const auto is_letter = [](char c) { return c >= 'a' && c <= 'z'; };
    return line.size() > 1 && line.front() == '#' && line.back() == '#' &&
           (board_.has_player() || std::ranges::count_if(line, is_letter) < 3);
  }

  static bool PlayerFollows(Lines lines) {
    while (lines.Next() && IsBoardLine(lines.line())) {
      if (lines.line().find_first_of("@+pP") != std::string_view::npos) return true;
    }
    return false;
  }

  void EndBoard() {
    if (board_.empty()) return;
    if (board_.IsOrnament()) return board_.Clear();
    KeepLast();
    last_ = board_.Finish();
    last_->title = reading_.Keep(title_);
    title_ = {};
    under_board_ = true;
  }

  void Note(const Lines& lines) {
    std::string_view note = Trim(lines.line());
    if (note.starts_with("::") && !in_comment_) return;
    if (note.empty()) under_board_ = in_comment_ && under_board_;
    note = Trim(note.substr(std::min(note.find_first_not_of(";#:'"), note.size())));
    if (Trim(lines.line()).starts_with('\'') && note.ends_with('\'')) note.remove_suffix(1);
    const size_t colon = note.find(':');
    const std::string_view key = TrimEnd(note.substr(0, colon));
    const std::string_view value = colon < note.size() ? Trim(note.substr(colon + 1)) : "";
    if (in_comment_) {
      in_comment_ = !IsCommentEnd(key);
    } else if (colon < note.size() && IsAnyOf(key, {"comment"})) {
      in_comment_ = CommentEnds(lines);
    } else if (colon < note.size() && IsAnyOf(key, {"title"})) {
      if (under_board_) {
        last_->title = reading_.Keep(value);
      } else {
        title_ = value;
      }
    } else if (last_ && IsMovesLine(lines.line()) && !BoardFollows(lines)) {
      title_ = {};  // It was that of these moves.
    } else if (note.find_first_not_of("-=*_ ") != std::string_view::npos &&
               (colon > note.size() || std::ranges::any_of(key, IsDigit))) {
      title_ = note;
    }
  }

  static bool BoardFollows(Lines lines) { return lines.Next() && IsBoardLine(lines.line()); }

  static bool IsCommentEnd(std::string_view key) {
    return IsAnyOf(key, {"comment-end", "comment_end"});
  }

  // "Comment:" opens a block, which may hold diagrams, only if something closes it.
  static bool CommentEnds(Lines lines) {
    while (lines.Next()) {
      const std::string_view line = lines.line();
      std::string_view key = line.substr(std::min(line.find_first_not_of(";#:' \t"), line.size()));
      key = TrimEnd(key.substr(0, key.find(':')));
      if (IsCommentEnd(key)) return true;
      if (IsAnyOf(key, {"comment"})) return false;
    }
    return false;
  }

  void KeepLast() {
    if (last_) levels_.push_back(std::make_shared<const World>(*std::move(last_)));
    last_.reset();
  }

  const TextFile& file_;
  Reading& reading_;
  SokobanBoard board_;
  Levels levels_;
  std::optional<WorldParts> last_;  // Its title may yet follow.
  std::string_view title_;          // For the next level.
  bool under_board_ = false;        // No blank line has come since the last level.
  bool in_comment_ = false;
};

}  // namespace

bool LooksLikeSokoban(std::string_view text) {
  for (Lines lines(text.substr(0, 1 << 26)); lines.Next();) {
    const std::string_view line = Trim(lines.line());
    if (IsBoardLine(line) && std::ranges::count(line, '#') > 1 &&
        line.find_first_of("@$pb") != std::string_view::npos) {
      return true;
    }
  }
  return false;
}

Levels ReadSokoban(const TextFile& file, Reading& reading) {
  return Collection(file, reading).Read();
}

Levels ReadSokobanXml(const Document& document, Reading& reading) {
  SokobanBoard board(document.path(), reading);
  Levels levels;
  for (const Element collection : document.root().children("LevelCollection")) {
    for (const Element level : collection.children("Level")) {
      for (const Element row : level.children("L")) board.Add(TextIn(row), 0);
      WorldParts parts = board.Finish();
      parts.title = reading.Keep(level.attribute("Id").value());
      levels.push_back(std::make_shared<const World>(std::move(parts)));
    }
  }
  if (levels.empty()) document.Fail(document.root(), "there is no Sokoban level in it");
  return levels;
}

}  // namespace odeon::world_files
