#pragma once

#include <absl/status/statusor.h>

#include <cstdint>
#include <istream>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace odeon::cli {

// One game as a PGN file has it. Texts are the file's bytes, which need not be UTF-8.
struct PgnRecord {
  struct Tag {
    std::string name;
    std::string value;  // Without its quotes and escapes.
  };
  struct Move {
    std::string text;  // Without its number, and without marks such as "!?".
    int64_t line = 0;
  };

  // The value of the tag of that name in any letter case, or null.
  const std::string* Find(std::string_view name) const;

  int64_t line = 0;  // Where it begins, from 1.
  std::vector<Tag> tags;
  std::vector<Move> moves;  // Of the main line. They are not checked.
  std::string result;       // The marker after the moves: "1-0", "0-1", "1/2-1/2", "*" or none.
};

// Whether a word of a PGN file may be a move, as far as it has a square in it or castles.
bool LooksLikeChessMove(std::string_view word);
// The result marker that a word is, in its usual spelling, or else nothing.
std::string_view PgnResultOf(std::string_view word);

// Reads a PGN file game by game, in bounded memory. Comments, variations, glyphs and prose
// between games are passed over. A game ends at its result marker, or else where the next one's
// tags begin.
class PgnReader {
 public:
  enum class Moves { kKeep, kSkip };

  static constexpr size_t kMaxTags = 1000;
  static constexpr size_t kMaxTagBytes = 16'384;
  static constexpr size_t kMaxMoves = 100'000;

  // It borrows the stream. `name` is the file's, for errors.
  PgnReader(std::istream& input, std::string name, Moves moves = Moves::kKeep);

  // Replaces `game`, reusing its memory. False at the end of the file. An error is
  // FailedPrecondition, begins as in "games.pgn:12: ", and ends the reading.
  absl::StatusOr<bool> Next(PgnRecord& game);

 private:
  static constexpr int kEnd = -1;

  // The game that is being read.
  struct Progress {
    size_t moves = 0;
    bool has_movetext = false;
    bool is_prose = true;  // Nothing in it is a tag, or looks like a move.
    bool ended = false;
  };

  // The next byte, with any line ending as a line feed.
  int Peek() { return next_ != end_ || Fill() ? static_cast<unsigned char>(*next_) : kEnd; }
  void Advance() {
    at_line_start_ = *next_++ == '\n';
    line_ += at_line_start_ ? 1 : 0;
  }
  bool Fill();
  void SkipLine();
  void SkipSpace();
  absl::Status SkipComment();
  absl::Status SkipVariation();

  absl::Status ReadGame(PgnRecord& game);
  absl::Status ReadTag(PgnRecord& game);
  absl::Status ReadTagValue(std::string& value);
  void ReadWord();
  absl::Status AddWord(PgnRecord& game);
  absl::Status Error(int64_t line, std::string_view problem) const;

  std::istream& input_;
  std::string name_;
  Moves keeps_;
  std::vector<char> buffer_;
  const char* next_ = nullptr;
  const char* end_ = nullptr;
  bool after_return_ = false;
  std::string_view unreadable_;  // Why the input has ended early, if it has.
  int64_t line_ = 1;
  bool at_line_start_ = true;

  Progress progress_;
  int64_t last_tag_line_ = 0;
  // These are left over where they have turned out to begin the next game.
  std::optional<PgnRecord::Tag> tag_;
  std::string word_;
};

}  // namespace odeon::cli
