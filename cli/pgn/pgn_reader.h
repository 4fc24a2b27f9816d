#pragma once

#include <absl/status/statusor.h>

#include <cstdint>
#include <istream>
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

// Reads a PGN file game by game, in bounded memory. Comments, variations and glyphs are passed over.
// A game ends at its result marker, or else where the next one's tags begin.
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

  // The next byte, with any line ending as a line feed.
  int Peek();
  void Advance();
  bool Fill();
  void SkipLine();
  void SkipBlanks();

  absl::Status ReadTag(PgnRecord::Tag& tag);
  absl::Status ReadTagValue(std::string& value);
  absl::Status SkipComment();
  absl::Status SkipVariation();
  absl::Status ReadWord(PgnRecord& game);
  absl::Status Error(int64_t line, std::string_view problem) const;

  std::istream& input_;
  std::string name_;
  Moves keeps_;
  std::vector<char> buffer_;
  const char* next_ = nullptr;
  const char* end_ = nullptr;
  int64_t line_ = 1;
  bool at_line_start_ = true;
  bool has_movetext_ = false;  // The game that is being read.
  std::string word_;
};

}  // namespace odeon::cli
