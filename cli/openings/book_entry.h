#pragma once

// The two forms of a book, taken apart without any game's rules.

#include <absl/status/statusor.h>

#include <cstdint>
#include <functional>
#include <istream>
#include <string>
#include <string_view>

namespace odeon::cli {

inline constexpr size_t kMaxOpeningMoves = 1000;
// What parts the words of an opening, with what a spreadsheet puts round its cells.
inline constexpr std::string_view kGaps = " \t\r\n,;\"";

// An opening as it is written, and not yet checked.
struct BookEntry {
  int64_t line = 0;
  std::string fen;     // Empty where the book gives no position.
  std::string moves;   // With a line feed for each of the book's since `line`.
  std::string defect;  // What rules it out, if that is known already.
};

// Returns whether to read on.
using EntryVisitor = std::function<bool(BookEntry)>;

// A list of moves, or for chess also a FEN or an EPD record.
BookEntry EntryOfLine(std::string_view text, bool is_chess);

// Whether the first thing in a file is a PGN tag. It goes back to the start.
bool BeginsWithTag(std::istream& input);

// Errors begin with `name` and the line.
absl::Status VisitLines(std::istream& input, const std::string& name, bool is_chess,
                        const EntryVisitor& visit);
absl::Status VisitPgnGames(std::istream& input, const std::string& name, size_t plies,
                           const EntryVisitor& visit);

}  // namespace odeon::cli
